package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.JsonWriter;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A manifest or an index, with the very bytes that its digest covers. */
public final class OciManifest {
    private static final String IMAGE = "application/vnd.oci.image.manifest.v1+json";
    private static final String INDEX = "application/vnd.oci.image.index.v1+json";
    static final String MEDIA_TYPES = String.join(
            ", ",
            IMAGE,
            INDEX,
            "application/vnd.docker.distribution.manifest.v2+json",
            "application/vnd.docker.distribution.manifest.list.v2+json");

    /** The configuration of an artifact, which has none. */
    static final String EMPTY = "{}";

    static final Descriptor NO_CONFIG =
            new Descriptor("application/vnd.oci.empty.v1+json", Digest.of(EMPTY), EMPTY.length(), Map.of());

    private final String mediaType;
    private final byte[] bytes;
    private final JsonNode tree;

    /** An entry of an index. */
    public record Listed(Descriptor descriptor, @Nullable String artifactType) {}

    OciManifest(String mediaType, byte[] bytes, JsonNode tree) {
        this.mediaType = mediaType;
        this.bytes = bytes;
        this.tree = tree;
    }

    /** It holds no time, so the same content always has the same digest. */
    static OciManifest artifact(String type, Descriptor layer, Map<String, String> annotations) {
        ObjectNode tree = withLayer(type, layer).set("config", NO_CONFIG.write());
        annotations.forEach(
                (key, value) -> tree.withObjectProperty("annotations").put(key, value));
        return new OciManifest(IMAGE, JsonWriter.canonical(tree).getBytes(UTF_8), tree);
    }

    public static OciManifest index(List<Listed> entries, Map<String, String> annotations) {
        ObjectNode tree = Nodes.object().put("schemaVersion", 2).put("mediaType", INDEX);
        ArrayNode manifests = tree.putArray("manifests");
        for (Listed entry : entries) {
            ObjectNode written = entry.descriptor.write();
            manifests.add(entry.artifactType == null ? written : written.put("artifactType", entry.artifactType));
        }
        new TreeMap<>(annotations)
                .forEach((key, value) -> tree.withObjectProperty("annotations").put(key, value));
        return of(tree);
    }

    /** The start of an artifact's manifest, with its fields in the order in which oras writes them. */
    static ObjectNode withLayer(String type, Descriptor layer) {
        ObjectNode tree =
                Nodes.object().put("schemaVersion", 2).put("mediaType", IMAGE).put("artifactType", type);
        tree.set("config", NO_CONFIG.write().put("data", Base64.getEncoder().encodeToString(EMPTY.getBytes(UTF_8))));
        tree.putArray("layers").add(layer.write());
        return tree;
    }

    static OciManifest of(ObjectNode tree) {
        return parse(JsonMapper.shared().writeValueAsBytes(tree));
    }

    /** For bytes that are known to be a manifest. */
    static OciManifest parse(byte[] bytes) {
        JsonNode tree = JsonMapper.shared().readTree(bytes);
        return new OciManifest(tree.path("mediaType").asString(IMAGE), bytes, tree);
    }

    public Listed listed(Map<String, String> annotations) {
        return new Listed(new Descriptor(mediaType, digest(), bytes.length, annotations), artifactType());
    }

    public List<Listed> entries() {
        return tree.path("manifests")
                .valueStream()
                .map(entry -> new Listed(
                        Descriptor.read(entry), entry.path("artifactType").stringValue(null)))
                .toList();
    }

    public Optional<String> annotation(String key) {
        return tree.path("annotations").path(key).stringValueOpt();
    }

    Descriptor descriptor() {
        return listed(Map.of()).descriptor;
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
