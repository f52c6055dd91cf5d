package io.stackgate.kinds.kubernetes.delivery;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.outside.process.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How a cluster differs from a payload, found by dry runs on the server. */
final class ClusterDiff {
    private static final int DIFFERS = 1;

    /** kubectl compares two folders, with a file for each object. */
    private static final Pattern CHANGED_FILE = Pattern.compile("(?m)^\\+\\+\\+ \"?.*MERGED-\\d+/([^\\t\"\\n]+)");

    private final EffectContext effect;
    private final Kubectl kubectl;

    private final List<ApiObject> missing;
    private final List<ApiObject> changed = new ArrayList<>();
    private final List<String> conflicts = new ArrayList<>();

    /** A dry run fails for an object whose Namespace or schema is still to come, so those are left out of it. */
    ClusterDiff(EffectContext effect, Kubectl kubectl, List<ApiObject> objects, Predicate<ApiObject> exists) {
        this.effect = effect;
        this.kubectl = kubectl;
        List<ApiObject> rest = new ArrayList<>(objects);
        missing = take(rest, exists.negate());
        missing.forEach(object -> effect.log(object + " is not in the cluster."));

        compare(take(rest, object -> object.identity().isDefinition()));
        take(rest, object -> changed.stream().anyMatch(definition -> definition.defines(object.identity())))
                .forEach(object -> effect.log(object + " cannot be compared until its definition is applied."));
        List<ApiObject> replaced = Jobs.changed(effect, kubectl, rest);
        replaced.forEach(job -> effect.log(job + " differs in what a Job cannot change, and would be replaced."));
        changed.addAll(take(rest, replaced::contains));
        compare(take(rest, ApiObject::isSecret));
        compare(rest);
    }

    List<ApiObject> missing() {
        return missing;
    }

    List<ApiObject> changed() {
        return changed;
    }

    /** What an apply would be refused for, if anything. */
    Optional<String> conflict() {
        return conflicts.stream().findFirst();
    }

    /** The differences in one line, if there are any. */
    Optional<String> summary() {
        return Stream.of(
                        missing.isEmpty() ? "" : "Missing: " + Wording.list(missing) + ".",
                        changed.isEmpty() ? "" : "Changed: " + Wording.list(changed) + ".",
                        conflict().map(text -> text + ".").orElse(""))
                .filter(part -> !part.isEmpty())
                .reduce((first, next) -> first + " " + next);
    }

    private void compare(List<ApiObject> objects) {
        if (objects.isEmpty()) {
            return;
        }
        // kubectl masks a Secret's data, but not its copy in the last-applied annotation. So that diff is not logged.
        boolean secret = objects.stream().anyMatch(ApiObject::isSecret);
        Command command = kubectl.on(
                        objects, "diff", "--server-side", kubectl.manager().option())
                .withVariables(Map.of("KUBECTL_EXTERNAL_DIFF", ""))
                .quietly();
        Program.Result result = effect.run(command);
        if (result.exitCode() > DIFFERS && result.errors().contains("(Conflict)")) {
            conflicts.add(Kubectl.complaint(effect, result)
                    .replace("Error from server (Conflict): Apply failed with", "An apply would meet"));
            // Still a dry run. Only a forced one shows the objects whose fields someone else has changed.
            result = effect.run(command.with("--force-conflicts"));
        }
        if (result.exitCode() == 0) {
            return;
        }
        if (result.exitCode() != DIFFERS || result.text().isEmpty()) {
            throw kubectl.failure(
                    result,
                    "compare " + Wording.list(objects),
                    "Correct what it names. A comparison needs the right to patch, and diff on the PATH.");
        }
        Set<String> files = CHANGED_FILE
                .matcher(result.text())
                .results()
                .map(match -> match.group(1))
                .collect(toSet());
        List<ApiObject> named = objects.stream()
                .filter(object -> files.contains(fileName(object)))
                .toList();
        List<ApiObject> different = named.isEmpty() ? objects : named;
        changed.addAll(different);
        if (secret) {
            different.forEach(object -> effect.log(object + " differs. Its values are not shown."));
        } else {
            result.text().lines().forEach(effect::log);
        }
    }

    private static String fileName(ApiObject object) {
        Identity identity = object.identity();
        return String.join(
                ".",
                object.text("/apiVersion").replace('/', '.'),
                identity.kind(),
                identity.namespace(),
                identity.name());
    }

    private static List<ApiObject> take(List<ApiObject> from, Predicate<ApiObject> wanted) {
        List<ApiObject> taken = from.stream().filter(wanted).toList();
        from.removeIf(wanted);
        return taken;
    }
}
