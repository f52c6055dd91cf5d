package io.stackgate.server.api;

import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.server.hosts.CarriedPullRequests;
import io.stackgate.workflow.review.Change;
import io.stackgate.workflow.review.Changes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Duration;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Reviewing")
record PullRequestController(Changes changes, CarriedPullRequests carried) {
    @GetMapping(Routes.PROJECT + "/changes/{id}/pull-requests")
    @Operation(summary = "List the pull requests that a Change carries, as the Git host tells them")
    CarriedPullRequests.Carried listPullRequests(ApiContext api, @PathVariable String id) {
        Change change = changes.get(api.project(), id, api.caller());
        return carried.of(api.project().known(), change, Duration.ofSeconds(10));
    }
}
