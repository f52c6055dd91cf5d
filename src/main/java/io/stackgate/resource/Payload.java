package io.stackgate.resource;

import static java.util.Comparator.comparing;

import io.stackgate.binding.Nodes;
import io.stackgate.document.Digest;
import io.stackgate.document.JsonWriter;
import io.stackgate.tree.Contents;
import io.stackgate.tree.Entry;
import io.stackgate.tree.Tree;
import java.util.Comparator;

/** The files that a Unit has rendered, which are stored beside it. */
public final class Payload {
    static final String FOLDER = "materialized/";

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
                        Contents.listing(
                                files, files.leaves().stream().sorted(ORDER).toList())));
    }
}
