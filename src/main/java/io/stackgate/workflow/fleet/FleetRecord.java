package io.stackgate.workflow.fleet;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Name;
import io.stackgate.project.roles.Person;
import io.stackgate.workflow.assembly.SourcePaths;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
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
        List<Automatic> rollouts) {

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
        return new FleetRecord(name, null, null, List.of(), List.of(), true, List.of());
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
        return new FleetRecord(name, declaration.file(), text, clusters, sandboxes, false, same ? rollouts : List.of());
    }

    FleetRecord in(Collection<String> environments, Collection<String> recorded) {
        return new FleetRecord(
                name,
                file,
                manifest,
                List.copyOf(new TreeSet<>(environments)),
                List.copyOf(new TreeSet<>(recorded)),
                down,
                rollouts);
    }

    FleetRecord takenDown() {
        return new FleetRecord(name, file, manifest, clusters, sandboxes, true, List.of());
    }

    FleetRecord rolling(List<Automatic> automatic) {
        return new FleetRecord(name, file, manifest, clusters, sandboxes, down, automatic);
    }
}
