package io.stackgate.server.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.project.Project;
import io.stackgate.query.Table;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.run.Run;
import io.stackgate.workflow.run.RunRequest;
import io.stackgate.workflow.run.RunSummary;
import io.stackgate.workflow.run.Runs;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Running")
record RunController(Runs runs) {
    /** Which Units a Run covers, and how long its request waits for it. */
    record RunOptions(
            @Schema(description = "A Unit's address or a Stack's name. Default: all.") @Nullable
            List<String> unit,

            @Nullable String partition,

            @Schema(description = "With reconcile and unit, for admins: takes the fields that other managers hold.")
            @Nullable
            Boolean takeOver) {}

    record RunList(List<RunSummary> items) {}

    private static final int LONGEST_WAIT = 3600;

    @PostMapping("/{type:reconcile|plan|verify|converge}")
    @Operation(
            summary = "Start a Run. With wait, the reply is 200 if it ends within that many seconds, and otherwise 202")
    ResponseEntity<Negotiated<Run>> startRun(
            ApiContext api,
            @PathVariable RunRequest.Type type,
            @ParameterObject RunOptions options,
            @RequestParam(defaultValue = "0") @Min(0) @Max(LONGEST_WAIT) int wait) {
        Project project = api.project();
        String environment = api.environmentName();
        RunRequest request = new RunRequest(
                type,
                api.repeated("unit"),
                options.partition,
                api.caller(),
                false,
                Boolean.TRUE.equals(options.takeOver));
        Run started = runs.start(project, environment, request);
        Run run = wait == 0 ? started : runs.await(project, environment, started.id(), Duration.ofSeconds(wait));
        URI location = ServletUriComponentsBuilder.fromCurrentContextPath()
                .path(Routes.ENVIRONMENT + "/runs/{id}")
                .build(project.name(), environment, run.id());
        return ResponseEntity.status(run.hasEnded() ? HttpStatus.OK : HttpStatus.ACCEPTED)
                .location(location)
                .body(Negotiated.of(run, () -> text(run)));
    }

    @GetMapping("/runs")
    @Operation(summary = "List this instance's latest Runs, newest first and without their Units")
    Negotiated<RunList> listRuns(ApiContext api, @RequestParam(defaultValue = "20") @Min(1) @Max(100) int limit) {
        List<RunSummary> items = runs.list(api.project(), api.environment().name(), limit);
        return Negotiated.of(
                new RunList(items),
                () -> Table.of(
                        List.of("ID", "TYPE", "BY", "STATE", "RESULT"),
                        items,
                        run -> Stream.of(run.id(), run.type(), run.requestedBy(), run.state(), run.result())));
    }

    @GetMapping("/runs/{id}")
    @Operation(summary = "Get a Run, with its progress and each Unit's outcome")
    Negotiated<Run> getRun(
            ApiContext api,
            @PathVariable String id,
            @RequestParam(defaultValue = "0") @Min(0) @Max(LONGEST_WAIT) int wait) {
        Run run = runs.await(api.project(), api.environmentName(), id, Duration.ofSeconds(wait));
        return Negotiated.of(run, () -> text(run));
    }

    @GetMapping("/runs/{id}/log")
    @Operation(summary = "Get a Run's log so far, from an offset in bytes")
    ResponseEntity<byte[]> getRunLog(
            ApiContext api, @PathVariable String id, @RequestParam(defaultValue = "0") @Min(0) long offset) {
        return ResponseEntity.ok()
                .contentType(Negotiated.TEXT)
                .body(runs.log(api.project(), api.environmentName(), id, offset));
    }

    @PostMapping("/runs/{id}/cancel")
    @Operation(summary = "Cancel a Run, and end its programs")
    Run cancelRun(ApiContext api, @PathVariable String id) {
        return runs.cancel(api.project(), api.environmentName(), id, api.caller());
    }

    private static String text(Run run) {
        return "%s %s: %s%s\n"
                        .formatted(
                                run.type(),
                                run.id(),
                                requireNonNullElse(run.result(), run.state()),
                                run.reason() == null ? "" : " (" + Wording.oneLine(run.reason()) + ")")
                + (run.units().isEmpty()
                        ? ""
                        : Table.of(
                                List.of("UNIT", "OUTCOME", "REASON"),
                                run.units(),
                                unit -> Stream.of(unit.address(), unit.outcome(), unit.reason())))
                + run.warnings().stream()
                        .map(warning -> "warning: " + Wording.oneLine(warning) + "\n")
                        .collect(joining());
    }
}
