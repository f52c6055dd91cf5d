package io.stackgate.server.api;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.model.app.CheckResult;
import io.stackgate.project.roles.Role;
import io.stackgate.query.Table;
import io.stackgate.query.apps.CheckHistory;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.RequestBodies;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.checks.CheckReport;
import io.stackgate.workflow.checks.CheckRequests;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping(Routes.ENVIRONMENT + "/checks/{app}/{name}")
@Tag(name = "Apps")
record CheckController(CheckRequests requests) {
    @GetMapping
    @Operation(summary = "Get every attempt at a check, with its log")
    Negotiated<CheckHistory> getCheck(
            ApiContext api,
            @PathVariable String app,
            @PathVariable String name,
            @RequestParam @Nullable String release) {
        CheckHistory history = api.project()
                .read(snapshot -> CheckHistory.of(snapshot.environment(api.environmentName()), app, name, release));
        return Negotiated.of(
                history,
                () -> Table.of(
                        List.of("ATTEMPT", "STATE", "BY", "STARTED", "ASSUMED-LIVE", "SUMMARY"),
                        history.attempts(),
                        one -> Stream.of(
                                one.number(),
                                one.state(),
                                one.by(),
                                one.startedAt(),
                                one.assumedLive(),
                                one.summary())));
    }

    @PutMapping
    @Operation(summary = "Report the result of a check for the Release that runs")
    Negotiated<CheckResult> reportCheck(ApiContext api, @PathVariable String app, @PathVariable String name)
            throws IOException {
        api.requireSomewhere(Role.RUNNER, api.environmentName());
        Document body = RequestBodies.body(api.request()).document(Limits.AUTHORED);
        // A script may well write a Release's number as a number.
        CheckReport report = Binder.read(
                Nodes.map(
                        body.tree(),
                        (field, value) -> field.equals("release") && value.isIntegralNumber()
                                ? Nodes.string(value.asString())
                                : value),
                CheckReport.class,
                body);
        return said(requests.report(api.project(), api.environmentName(), app, name, report, api.caller()));
    }

    @PostMapping("/rerun")
    @Operation(summary = "Start a check again")
    Negotiated<CheckResult> rerunCheck(
            ApiContext api,
            @PathVariable String app,
            @PathVariable String name,
            @RequestParam @Nullable String release,
            @RequestParam(defaultValue = "false") boolean assumeLive) {
        return said(requests.rerun(api.project(), api.environmentName(), app, name, release, assumeLive, api.caller()));
    }

    private static Negotiated<CheckResult> said(CheckResult result) {
        return Negotiated.of(result, () -> result.sentence() + "\n");
    }
}
