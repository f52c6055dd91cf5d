package io.stackgate.server.api;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.app.CarriedRelease;
import io.stackgate.query.Table;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.write.WriteResult;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.http.ResponseEntity;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Answers a write. */
final class WriteReplies {
    private WriteReplies() {}

    static ResponseEntity<Negotiated<WriteResult>> of(ApiContext api, WriteResult result) {
        ResponseEntity.BodyBuilder reply = result.outcome() == WriteResult.Outcome.PROPOSED
                ? ResponseEntity.accepted()
                        .location(ServletUriComponentsBuilder.fromCurrentContextPath()
                                .path(Routes.PROJECT + "/changes/{id}")
                                .build(api.projectName(), result.change()))
                : ResponseEntity.ok();
        return reply.body(Negotiated.of(result, () -> text(result)));
    }

    static String warnings(List<String> warnings) {
        return warnings.stream()
                .map(warning -> "warning: " + Wording.oneLine(warning) + "\n")
                .collect(joining());
    }

    static String text(WriteResult result) {
        String change = result.change() == null ? "" : " (Change " + result.change() + ")";
        Table table = Table.of(
                List.of("FAMILY", "NAME", "ACTION"),
                result.resources(),
                resource -> Stream.of(resource.family().singular(), resource.name(), resource.action()));
        return result.outcome() + ": " + result.ref() + (result.revision() == null ? "" : " at " + result.revision())
                + change + "\n"
                + Stream.ofNullable(result.releases())
                        .flatMap(List::stream)
                        .map(WriteReplies::text)
                        .collect(joining())
                + (result.resources().isEmpty() ? "" : table)
                + warnings(result.warnings())
                + Stream.ofNullable(result.unproven())
                        .flatMap(List::stream)
                        .map(one -> "unproven: " + Wording.oneLine(one.fault().message()) + "\n")
                        .collect(joining())
                + CompositionText.of(requireNonNullElse(result.findings(), List.of()))
                + (result.diff() == null ? "" : "\n" + result.diff().text());
    }

    private static String text(CarriedRelease release) {
        return "release: " + release + "\n"
                + release.commits().stream()
                        .map(commit -> "  " + commit.revision().abbreviated() + " " + Wording.oneLine(commit.subject())
                                + " (" + commit.author() + ")\n")
                        .collect(joining());
    }
}
