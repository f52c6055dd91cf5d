package io.stackgate.workflow.write.integrity;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.Refs;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The branch that keeps an environment's source commits fetchable after a force push. Each is a further parent of one of its commits. Its
 * tree only names them, so a Git host starts no workflow for it, and looking one up costs the same however many there are.
 */
public record KeptSources(Snapshot snapshot, String environment) {
    private static final String BRANCH = "stackgate/sources/";
    private static final String TEMPLATE_PINS = "gitopsctr/pins/stack-templates/";
    private static final List<String> PINS = List.of(TEMPLATE_PINS, "stackgate/pins/");

    /** What has to go out ahead of a state. Where the branch does not exist, all that the state needs is kept, and not only what is new. */
    public static List<BranchChange> forState(EnvironmentState base, DesiredState after, Instant time) {
        KeptSources kept = new KeptSources(base.snapshot(), base.name());
        DesiredState covered =
                kept.head().isPresent() ? base.desired() : after.at(after.tree().cleared());
        return kept.keep(
                covered.changedIn(after).stream()
                        .flatMap(id -> after.resource(id).stream())
                        .flatMap(resource -> resource.value().revisions().stream())
                        .toList(),
                time);
    }

    /** Replaces the pins of the first release, each of which was a branch at the source commit itself. */
    public static List<BranchChange> inPlaceOfPins(Snapshot snapshot, Instant time) {
        Refs refs = snapshot.refs();
        Set<String> owned = pinsOfGitopsctr(refs);
        List<BranchChange> changes = new ArrayList<>();
        for (String folder : PINS) {
            refs.branches(folder).entrySet().stream()
                    .filter(pin -> !owned.contains(pin.getKey()) && pin.getKey().endsWith("/" + pin.getValue()))
                    .collect(groupingBy(
                            pin -> pin.getKey().substring(folder.length()).split("/", 2)[0]))
                    .forEach((environment, pins) -> {
                        changes.addAll(new KeptSources(snapshot.with(changes), environment)
                                .keep(pins.stream().map(Map.Entry::getValue).toList(), time));
                        pins.forEach(pin -> changes.add(refs.move(pin.getKey(), null)));
                    });
        }
        return changes;
    }

    /** They have an owner. Those of an apply that changed nothing have none, but only gitopsctr pins a Stack at its template's commit. */
    private static Set<String> pinsOfGitopsctr(Refs refs) {
        Set<String> theirs = refs.branches("gitopsctr/owners/").keySet().stream()
                .map(owner -> owner.replaceFirst("^gitopsctr/owners/[^/]+/[^/]+/", "gitopsctr/pins/"))
                .collect(toCollection(HashSet::new));
        for (String pin : refs.branches(TEMPLATE_PINS).keySet()) {
            String ofTemplate = pin.replaceFirst("/stacks/[^/]+/[^/]+(/[^/]+)$", "$1");
            if (!ofTemplate.equals(pin) && refs.branch(ofTemplate).isPresent()) {
                theirs.addAll(List.of(pin, ofTemplate));
            }
        }
        return theirs;
    }

    /** The branches that show that the environment has had desired state. */
    static Map<String, Revision> of(String environment, Refs refs) {
        Map<String, Revision> found = new TreeMap<>();
        PINS.forEach(folder -> found.putAll(refs.branches(folder + environment + "/")));
        refs.branch(BRANCH + environment).ifPresent(head -> found.put(BRANCH + environment, head));
        return found;
    }

    private Optional<Revision> head() {
        return snapshot.refs().branch(BRANCH + environment);
    }

    private List<BranchChange> keep(List<Revision> commits, Instant time) {
        Tree index = snapshot.tree(head());
        List<Revision> missing = commits.stream()
                .distinct()
                .filter(commit -> index.entry(pathOf(commit)).isEmpty()
                        && snapshot.objects().has(commit))
                .sorted(comparing(Revision::hex))
                .toList();
        if (missing.isEmpty()) {
            return List.of();
        }
        TreeEdit edit = index.edit();
        missing.forEach(commit -> edit.put(pathOf(commit), new byte[0]));
        Revision kept = snapshot.objects()
                .write(
                        edit.build(),
                        Stream.concat(head().stream(), missing.stream()).toList(),
                        Caller.SERVICE.author(),
                        time,
                        CommitMessage.of(
                                "Keep " + Wording.count(missing.size(), "source commit") + " for " + environment));
        return List.of(snapshot.refs().move(BRANCH + environment, kept));
    }

    private static String pathOf(Revision commit) {
        return commit.hex().substring(0, 2) + "/" + commit.hex().substring(2);
    }
}
