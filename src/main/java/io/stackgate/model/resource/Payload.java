package io.stackgate.model.resource;

import static java.util.Comparator.comparing;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import java.util.Comparator;

/** The files that a Unit has rendered, which are stored beside it. */
public final class Payload {
    public static final String FOLDER = "materialized/";

    /** Segment by segment, so {@code base/a.yaml} comes before {@code base.yaml}. */
    public static final Comparator<Entry> ORDER =
            comparing(file -> file.path().replace('/', '\0'), JsonWriter.BY_CODE_POINT);

    private Payload() {}

    public static String path(Address unit) {
        return FOLDER + unit;
    }

    public static Digest digest(Tree files) {
        return Digest.of(Nodes.object()
                .put("materializationHashVersion", 1)
                .set(
                        "files",
                        BlobFacts.listing(
                                files, files.leaves().stream().sorted(ORDER).toList())));
    }
}
