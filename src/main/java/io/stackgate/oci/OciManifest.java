package io.stackgate.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.binding.Nodes;
import io.stackgate.document.Digest;
import io.stackgate.document.JsonWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A manifest or an index, with the very bytes that its digest covers. */
public final class OciManifest {
    private static final String IMAGE = "application/vnd.oci.image.manifest.v1+json";
    static final String MEDIA_TYPES = String.join(
            ", ",
            IMAGE,
            "application/vnd.oci.image.index.v1+json",
            "application/vnd.docker.distribution.manifest.v2+json",
            "application/vnd.docker.distribution.manifest.list.v2+json");

    /** The configuration of an artifact, which has none. */
    static final String EMPTY = "{}";

    static final Descriptor NO_CONFIG =
            new Descriptor("application/vnd.oci.empty.v1+json", Digest.of(EMPTY), EMPTY.length(), Map.of());

    private final String mediaType;
    private final byte[] bytes;
    private final JsonNode tree;

    OciManifest(String mediaType, byte[] bytes, JsonNode tree) {
        this.mediaType = mediaType;
        this.bytes = bytes;
        this.tree = tree;
    }

    /** It holds no time, so the same content always has the same digest. */
    static OciManifest artifact(String type, Descriptor layer, Map<String, String> annotations) {
        ObjectNode tree =
                Nodes.object().put("schemaVersion", 2).put("mediaType", IMAGE).put("artifactType", type);
        tree.set("config", NO_CONFIG.write());
        tree.putArray("layers").add(layer.write());
        annotations.forEach(
                (key, value) -> tree.withObjectProperty("annotations").put(key, value));
        return new OciManifest(IMAGE, JsonWriter.canonical(tree).getBytes(UTF_8), tree);
    }

    public Digest digest() {
        return Digest.of(bytes);
    }

    /** Before OCI 1.1, and for an image, the type is that of the configuration. */
    public String artifactType() {
        return tree.path("artifactType").asString(tree.at("/config/mediaType").asString(mediaType));
    }

    public List<Descriptor> layers() {
        return descriptors("layers");
    }

    /** The manifests of an index. */
    List<Descriptor> children() {
        return descriptors("manifests");
    }

    List<Descriptor> blobs() {
        return Stream.concat(tree.optional("config").map(Descriptor::read).stream(), layers().stream())
                .toList();
    }

    String mediaType() {
        return mediaType;
    }

    byte[] bytes() {
        return bytes;
    }

    private List<Descriptor> descriptors(String field) {
        return tree.path(field).valueStream().map(Descriptor::read).toList();
    }
}
