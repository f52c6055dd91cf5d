package io.stackgate.workflow.fleet;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.assembly.SourcePaths;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of a fleet: only what neither its manifest nor its environments can tell.
 *
 * @param file where its manifest stands, if in the repository
 * @param manifest the manifest's text, if it was sent instead
 * @param clusters every environment that it may have something in, also those that it has dropped
 * @param sandboxes those of them that it has recorded itself
 * @param down whether it has been taken down, and only waits for its deletions
 * @param rollouts those that go on by themselves
 * @param ended by stack, how its last automatic rollout has ended, until another wave is opened
 * @param opened by stack and cluster, the base for which a wave was last opened
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "FleetRecord")
public record FleetRecord(
        @Name String name,
        @Nullable String file,
        @Nullable String manifest,
        List<@Name String> clusters,
        List<@Name String> sandboxes,
        boolean down,
        List<Automatic> rollouts,
        @Default("{}") Map<String, Rollout.Ending> ended,
        @Default("{}") Map<String, Map<String, Digest>> opened) {

    /**
     * A rollout that opens its further waves by itself, in the name of whoever started it.
     *
     * @param revision the commit that it delivers
     * @param reached the clusters that have had the base, or a Change for it
     */
    record Automatic(
            String stack,
            @Nullable Revision revision,
            List<@Name String> reached,
            Person starter,
            @Nullable String email) {
        Automatic reaching(Stream<String> more) {
            return new Automatic(
                    stack,
                    revision,
                    Stream.concat(reached.stream(), more).distinct().sorted().toList(),
                    starter,
                    email);
        }
    }

    static FleetRecord none(String name) {
        return new FleetRecord(name, null, null, List.of(), List.of(), true, List.of(), Map.of(), Map.of());
    }

    public String partition() {
        return Fleet.partitionOf(name);
    }

    FleetDeclaration declaration(SourcePaths root) {
        FleetDeclaration found = file != null
                ? FleetDeclaration.inRepository(file, root)
                : FleetDeclaration.sent(
                        SourceFile.of("the recorded manifest of " + name, requireNonNullElse(manifest, "")), root);
        if (!found.name().equals(name)) {
            throw Problem.invalid(
                    "%s now declares the fleet %s. Take %s down by its name, or give the file its old name back."
                            .formatted(file, found.name(), name));
        }
        return found;
    }

    /** Automatic rollouts end with the manifest that they were started for: another would be delivered in their starters' names. */
    FleetRecord declaredBy(FleetDeclaration declaration) {
        String text = declaration.file() == null ? declaration.document().file().text() : null;
        boolean same = Objects.equals(file, declaration.file()) && Objects.equals(manifest, text);
        FleetRecord next =
                new FleetRecord(name, declaration.file(), text, clusters, sandboxes, false, rollouts, ended, opened);
        for (Automatic automatic : same ? List.<Automatic>of() : rollouts) {
            next = next.ending(automatic.stack, "The fleet has got its manifest from another file or body.");
        }
        return next;
    }

    FleetRecord in(Collection<String> environments, Collection<String> recorded) {
        return new FleetRecord(
                name,
                file,
                manifest,
                List.copyOf(new TreeSet<>(environments)),
                List.copyOf(new TreeSet<>(recorded)),
                down,
                rollouts,
                ended,
                opened);
    }

    FleetRecord takenDown() {
        return new FleetRecord(name, file, manifest, clusters, sandboxes, true, List.of(), Map.of(), Map.of());
    }

    Optional<Automatic> automatic(String stack) {
        return rollouts.stream()
                .filter(automatic -> automatic.stack.equals(stack))
                .findFirst();
    }

    /** With this in place of any other automatic rollout of its stack. */
    FleetRecord rolling(Automatic automatic) {
        List<Automatic> all = Stream.concat(others(automatic.stack), Stream.of(automatic))
                .sorted(Comparator.comparing(Automatic::stack))
                .toList();
        return with(all, automatic.stack, null);
    }

    /** Without an automatic rollout of the stack to end, this forgets how the last one did. */
    FleetRecord ending(String stack, String reason) {
        return with(
                others(stack).toList(),
                stack,
                automatic(stack)
                        .map(automatic -> new Rollout.Ending(automatic.revision, reason))
                        .orElse(null));
    }

    FleetRecord opening(Fleet.Placed placed) {
        Map<String, Digest> bases = new TreeMap<>(opened.getOrDefault(placed.stack(), Map.of()));
        bases.putAll(placed.bases());
        bases.keySet().retainAll(Set.copyOf(clusters));
        Map<String, Map<String, Digest>> all = new TreeMap<>(opened);
        all.put(placed.stack(), bases);
        return new FleetRecord(name, file, manifest, clusters, sandboxes, down, rollouts, ended, all);
    }

    /** Whether a wave has been opened for the base that a placement has now. A cluster that has joined since does not count. */
    boolean hasOpened(Fleet.Placed placed) {
        Map<String, Digest> then = opened.getOrDefault(placed.stack(), Map.of());
        Map<String, Digest> now = new HashMap<>(placed.bases());
        now.keySet().retainAll(then.keySet());
        return !now.isEmpty() && then.entrySet().containsAll(now.entrySet());
    }

    private Stream<Automatic> others(String stack) {
        return rollouts.stream().filter(automatic -> !automatic.stack.equals(stack));
    }

    private FleetRecord with(List<Automatic> automatic, String stack, Rollout.@Nullable Ending ending) {
        Map<String, Rollout.Ending> endings = new TreeMap<>(ended);
        endings.compute(stack, (unused, earlier) -> ending);
        return new FleetRecord(name, file, manifest, clusters, sandboxes, down, automatic, endings, opened);
    }
}
