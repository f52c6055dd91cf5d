package io.stackgate.outside.oci;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a manifest says of a blob or of another manifest. */
public record Descriptor(String mediaType, Digest digest, long size, Map<String, String> annotations) {
    static final String TITLE = "org.opencontainers.image.title";

    /** Describes a file as a layer, which tools that pull it save under the file's name. */
    public static Descriptor of(String mediaType, Path file) {
        try (DigestInputStream in = new DigestInputStream(Files.newInputStream(file), Digest.hasher())) {
            long size = in.transferTo(OutputStream.nullOutputStream());
            return new Descriptor(
                    mediaType,
                    Digest.of(in.getMessageDigest()),
                    size,
                    Map.of(TITLE, String.valueOf(file.getFileName())));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Descriptor of(String mediaType, String title, byte[] content) {
        return new Descriptor(mediaType, Digest.of(content), content.length, Map.of(TITLE, title));
    }

    public Optional<String> title() {
        return Optional.ofNullable(annotations.get(TITLE));
    }

    static Descriptor read(JsonNode node) {
        String digest = node.path("digest").asString("");
        long size = node.path("size").asLong(-1);
        if (!digest.matches(PinnedReference.DIGEST) || size < 0) {
            throw Problem.invalid("A manifest names the content " + Wording.quote(digest)
                    + " without a SHA-256 digest or a size. Publish it again.");
        }
        Map<String, String> annotations = new HashMap<>();
        node.path("annotations").forEachEntry((key, value) -> annotations.put(key, value.asString("")));
        return new Descriptor(node.path("mediaType").asString(""), new Digest(digest), size, annotations);
    }

    ObjectNode write() {
        ObjectNode node = Nodes.object()
                .put("mediaType", mediaType)
                .put("digest", digest.value())
                .put("size", size);
        new TreeMap<>(annotations)
                .forEach((key, value) -> node.withObjectProperty("annotations").put(key, value));
        return node;
    }
}
