package io.stackgate.server.web.page;

import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.Forecast;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The button under a preview, in the words of the rules' answer.
 *
 * @param obstacles what a Change would wait for, or what refuses the write
 * @param label null for the form's own verb
 */
record Confirmation(
        String tone,
        String consequence,
        List<String> obstacles,
        @Nullable String label,
        boolean possible) {
    static Confirmation of(Forecast forecast) {
        String environment = forecast.dryRun().environment();
        List<String> obstacles = forecast.objections().stream()
                .flatMap(objection -> objection.refusal().members() instanceof Certifier.Refused found
                        ? Stream.of(NewFindings.refusedInAll(found.findings()))
                        : objection.reasons().stream())
                .toList();
        if (obstacles.isEmpty()) {
            return new Confirmation(
                    "warn",
                    environment + (forecast.reviewed() ? " needs no approval for this, so it" : " has no gate, so this")
                            + " takes effect at once.",
                    obstacles,
                    null,
                    true);
        }
        return forecast.reviewed()
                ? new Confirmation(
                        "info", "This becomes a Change, which cannot land yet.", obstacles, "Propose this Change", true)
                : new Confirmation("bad", "This cannot be written now.", obstacles, null, false);
    }
}
