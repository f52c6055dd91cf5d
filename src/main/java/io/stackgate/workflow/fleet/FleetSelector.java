package io.stackgate.workflow.fleet;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.assembly.SourcePaths;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a request names a fleet: by its manifest in the repository, by the manifest itself, or by the name under which it is up.
 *
 * @param revision the commit in which paths are looked up; by default the default branch's head
 */
public record FleetSelector(
        @Nullable String file,
        @Nullable SourceFile body,
        @Nullable String name,
        @Nullable String revision) {

    public FleetSelector {
        if (Stream.of(file, body, name).filter(Objects::nonNull).count() != 1) {
            throw Problem.badRequest(
                    "Name the fleet in exactly one way: file=<path in the repository>, name=<a fleet that is up>, or its manifest as the body.");
        }
    }

    public static FleetSelector ofFile(String file) {
        return new FleetSelector(file, null, null, null);
    }

    public static FleetSelector of(String name) {
        return new FleetSelector(null, null, name, null);
    }

    FleetSelector at(@Nullable Revision commit) {
        return new FleetSelector(file, body, name, commit == null ? null : commit.hex());
    }

    FleetDeclaration declaration(Snapshot snapshot) {
        SourcePaths root = SourcePaths.of(snapshot, revision);
        if (name != null) {
            return new FleetLog(snapshot).require(name).declaration(root);
        }
        return body != null
                ? FleetDeclaration.sent(body, root)
                : FleetDeclaration.inRepository(requireNonNull(file), root);
    }

    /** A fleet that is named directly can be taken down even when its manifest is gone. */
    String resolve(Snapshot snapshot) {
        return name != null ? name : declaration(snapshot).name();
    }
}
