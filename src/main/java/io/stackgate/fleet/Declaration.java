package io.stackgate.fleet;

import io.stackgate.assembly.SourcePaths;
import io.stackgate.document.Document;
import io.stackgate.document.Limits;
import io.stackgate.document.SourceFile;
import io.stackgate.tree.Entry;
import org.jspecify.annotations.Nullable;

/**
 * A fleet's manifest, and where it stands.
 *
 * @param file its path in the repository, unless it was sent as a request's body
 */
record Declaration(
        FleetManifest manifest, Document document, @Nullable String file, SourcePaths paths) {

    static Declaration inRepository(String nameOrPath, SourcePaths root) {
        Entry file = root.manifest(nameOrPath, "fleets");
        Document document = root.read(file, Limits.AUTHORED).document(Limits.AUTHORED);
        return new Declaration(FleetManifest.read(document), document, file.path(), root.from(file));
    }

    static Declaration sent(SourceFile body, SourcePaths root) {
        Document document = body.document(Limits.AUTHORED);
        return new Declaration(FleetManifest.read(document), document, null, root);
    }

    String name() {
        return manifest.name();
    }
}
