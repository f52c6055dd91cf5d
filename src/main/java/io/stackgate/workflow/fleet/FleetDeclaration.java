package io.stackgate.workflow.fleet;

import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.tree.Entry;
import io.stackgate.workflow.assembly.SourcePaths;
import org.jspecify.annotations.Nullable;

/**
 * A fleet's manifest, and where it stands.
 *
 * @param file its path in the repository, unless it was sent as a request's body
 */
record FleetDeclaration(
        FleetManifest manifest, Document document, @Nullable String file, SourcePaths paths) {

    static FleetDeclaration inRepository(String nameOrPath, SourcePaths root) {
        Entry file = root.manifest(nameOrPath, "fleets");
        Document document = root.read(file, Limits.AUTHORED).document(Limits.AUTHORED);
        return new FleetDeclaration(FleetManifest.read(document), document, file.path(), root.from(file));
    }

    static FleetDeclaration sent(SourceFile body, SourcePaths root) {
        Document document = body.document(Limits.AUTHORED);
        return new FleetDeclaration(FleetManifest.read(document), document, null, root);
    }

    String name() {
        return manifest.name();
    }
}
