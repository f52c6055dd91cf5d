package io.stackgate.server.api;

import io.stackgate.outside.git.CommitMessage;
import io.stackgate.query.Table;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.automation.AutoPromoter;
import io.stackgate.workflow.automation.ControlStatus;
import io.stackgate.workflow.automation.EnvironmentStops;
import io.stackgate.workflow.write.integrity.DamageCheck;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.constraints.Size;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The stop button, and what else decides when an environment changes. */
@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Writing")
record ControlController(EnvironmentStops stops, AutoPromoter promoter, DamageCheck damage, Clock clock) {

    @GetMapping("/controls")
    @Operation(summary = "Get the stop, the freeze and the state of each auto-promotion")
    Negotiated<ControlStatus> getControls(ApiContext api) {
        ControlStatus status = ControlStatus.of(api.environment(), clock.instant(), promoter, damage);
        return Negotiated.of(status, () -> text(status));
    }

    @PostMapping("/stop")
    @Operation(summary = "Halt writes to the environment until someone resumes it")
    Negotiated<ControlStatus> stop(
            ApiContext api, @RequestParam @Size(max = CommitMessage.LONGEST_BODY) String reason) {
        stops.stop(api.project(), api.environmentName(), api.caller(), reason);
        return getControls(api);
    }

    @PostMapping("/resume")
    @Operation(summary = "Lift a stop, and the holds on auto-promotion")
    Negotiated<ControlStatus> resume(
            ApiContext api,
            @RequestParam @Nullable String partition,
            @RequestParam @Size(max = CommitMessage.LONGEST_BODY) @Nullable String reason) {
        stops.resume(api.project(), api.environmentName(), api.caller(), partition, reason);
        return getControls(api);
    }

    private static String text(ControlStatus status) {
        String state = status.blockedBy().isEmpty()
                ? status.environment() + " is open."
                : String.join("\n", status.blockedBy());
        Table rules = Table.of(
                List.of("FROM", "PARTITION", "PROMOTED AT", "CHANGE", "WAITS FOR"),
                status.autoPromotions(),
                rule -> Stream.of(rule.from(), rule.partition(), rule.promotedAt(), rule.change(), rule.waitsFor()));
        return state + "\n" + (status.autoPromotions().isEmpty() ? "" : rules);
    }
}
