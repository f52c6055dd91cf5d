package io.stackgate.workflow.preview;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.diff.DiffPage;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a commit would cause.
 *
 * @param base what it is compared with: where its branch has left the default branch or, for a commit of that branch, its parent
 * @param faults those that it brings, and {@code knownFaults} those that the base has too
 * @param loosened each control that it weakens
 * @param environments only those in which something would change
 */
public record Preview(
        Revision revision,
        @Nullable Revision base,
        List<Fault> faults,
        List<Fault> knownFaults,
        List<String> loosened,
        List<String> notes,
        List<EnvironmentPreview> environments) {
    /** The Units that would change in one environment. {@code faults} say why an App or the Stacks cannot be rendered there, and {@code knownFaults} are those that the base has too. */
    public record EnvironmentPreview(
            String name,
            DiffPage diff,
            List<Finding> findings,
            List<Fault> faults,
            List<String> warnings,
            List<Fault> knownFaults) {
        boolean isEmpty() {
            return diff.total() == 0 && findings.isEmpty() && faults.isEmpty() && knownFaults.isEmpty();
        }
    }

    /** An edit above a known fault moves its line, so that does not count. */
    static Predicate<Fault> among(List<Fault> old) {
        Function<Fault, List<String>> key =
                fault -> List.of(String.valueOf(fault.file()), fault.message().replaceAll("\\b[0-9a-f]{12}\\b", ""));
        Set<List<String>> keys = old.stream().map(key).collect(toSet());
        return fault -> keys.contains(key.apply(fault));
    }

    @JsonProperty
    public boolean valid() {
        return faults.isEmpty() && environments.stream().allMatch(environment -> environment.faults.isEmpty());
    }

    public boolean changesNothing() {
        return faults.isEmpty() && loosened.isEmpty() && notes.isEmpty() && environments.isEmpty();
    }

    /** In the service's own words, and names that it has checked. */
    @JsonProperty
    public String headline() {
        List<String> changed = environments.stream()
                .filter(environment -> environment.diff.total() > 0)
                .map(EnvironmentPreview::name)
                .toList();
        long broken = faults.size()
                + environments.stream()
                        .mapToLong(environment -> environment.faults.size())
                        .sum();
        long found = environments.stream()
                .mapToLong(environment -> environment.findings.size())
                .sum();
        return (broken > 0 ? Wording.count(broken, "fault") + ". " : "")
                + (loosened.isEmpty() ? "" : "It loosens " + Wording.count(loosened.size(), "control") + ". ")
                + (changed.isEmpty()
                        ? (broken > 0 ? "" : "Nothing that is deployed would change.")
                        : "It would change " + Wording.list(changed)
                                + (found == 0 ? "." : ", with " + Wording.count(found, "new finding") + "."));
    }
}
