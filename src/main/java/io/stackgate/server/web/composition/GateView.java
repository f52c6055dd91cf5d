package io.stackgate.server.web.composition;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.verdict.ArmedGate;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.workflow.assembly.Assembly;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fresh verdict beside the committed one.
 *
 * @param file where the manifest says that the committed one is
 * @param result null if there is none to compare with
 * @param fault why the file cannot be used
 */
record GateView(
        @Nullable String file,
        @Nullable ArmedGate result,
        @Nullable Refusal fault) {
    static GateView of(Assembly assembly, Verdict fresh) {
        String file = assembly.manifest().spec().fullVerdict();
        try {
            return new GateView(
                    file, assembly.isArmed() ? ArmedGate.of(fresh, assembly.committedVerdict()) : null, null);
        } catch (Problem unusable) {
            return new GateView(file, null, Refusal.of(unusable));
        }
    }

    public Badge state() {
        if (result == null) {
            return fault == null ? Badge.EMPTY.saying("Not armed") : Badge.FAULT;
        }
        return result.passed() ? Badge.PASSED : Badge.REFUSED;
    }

    public String tally() {
        if (result == null) {
            return fault == null ? "No verdict is committed" : "The committed verdict cannot be read";
        }
        return "%d new, %d resolved, %d accepted"
                .formatted(newFindings().size(), result.resolved().size(), result.accepted());
    }

    /** What to save a fresh verdict as. */
    public String fileName() {
        return file == null ? "verdict.yaml" : RelativePath.lastSegment(file);
    }

    public List<Finding> newFindings() {
        return objections()
                .flatMap(objection -> Stream.ofNullable(objection.finding()))
                .toList();
    }

    /** A check that has slipped, or a digest that is not recorded. */
    public List<String> otherReasons() {
        return objections()
                .filter(objection -> objection.finding() == null)
                .map(ArmedGate.Objection::message)
                .toList();
    }

    private Stream<ArmedGate.Objection> objections() {
        return result == null ? Stream.empty() : result.reasons().stream();
    }
}
