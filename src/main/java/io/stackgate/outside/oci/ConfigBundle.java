package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.SortedMap;
import java.util.stream.IntStream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Configuration files as an artifact with one layer, in ConfigHub's form. The layer is a plain tar file with nothing in
 * its headers but names and sizes, so that the same files have the same digest whoever packs them.
 */
public final class ConfigBundle {
    public static final String ARTIFACT_TYPE = "application/vnd.confighub.config.bundle.v1";

    private static final String LAYER_TYPE = "application/vnd.oci.image.layer.v1.tar";
    private static final int BLOCK = 512;
    private static final int NAME_BYTES = 100;
    private static final int PREFIX_BYTES = 155;

    private final byte[] layer;
    private final OciManifest manifest;

    public ConfigBundle(String title, SortedMap<String, byte[]> files) {
        ByteArrayOutputStream tar = new ByteArrayOutputStream();
        files.forEach((name, content) -> {
            tar.writeBytes(header(name, content.length));
            tar.writeBytes(content);
            tar.writeBytes(new byte[Math.floorMod(-content.length, BLOCK)]);
        });
        tar.writeBytes(new byte[2 * BLOCK]);
        layer = tar.toByteArray();
        ObjectNode tree = OciManifest.withLayer(ARTIFACT_TYPE, Descriptor.of(LAYER_TYPE, "bundle.tar", layer));
        tree.putObject("annotations")
                .put("org.opencontainers.image.created", "1970-01-01T00:00:00Z")
                .put(Descriptor.TITLE, title);
        manifest = OciManifest.of(tree);
    }

    public OciManifest manifest() {
        return manifest;
    }

    public Digest layerDigest() {
        return manifest.layers().get(0).digest();
    }

    /** Stores it under its digest alone. */
    public void pushTo(OciRepository repository) {
        repository.push(manifest, unused -> layer);
    }

    /** Written here because libraries fill in fields that the format leaves zero, which would change the digest. */
    private static byte[] header(String path, int size) {
        int slash = path.getBytes(UTF_8).length > NAME_BYTES ? path.lastIndexOf('/') : -1;
        byte[] name = path.substring(slash + 1).getBytes(UTF_8);
        byte[] prefix = path.substring(0, Math.max(slash, 0)).getBytes(UTF_8);
        if (name.length > NAME_BYTES || prefix.length > PREFIX_BYTES) {
            throw Problem.invalid(
                    "The name %s is too long for a bundle. Keep a file's name within %d bytes, and its folder's within %d."
                            .formatted(Wording.quote(path), NAME_BYTES, PREFIX_BYTES));
        }
        String modeToType = "0000644\0" + "0000000\0".repeat(2) + "%011o\0".formatted(size) + "0".repeat(11) + "\0"
                + " ".repeat(8) + "0";
        ByteBuffer header = ByteBuffer.allocate(BLOCK)
                .put(0, name)
                .put(NAME_BYTES, modeToType.getBytes(US_ASCII))
                .put(257, ("ustar\0" + "00").getBytes(US_ASCII))
                .put(345, prefix);
        int checksum = IntStream.range(0, BLOCK)
                .map(i -> Byte.toUnsignedInt(header.get(i)))
                .sum();
        return header.put(148, "%06o\0 ".formatted(checksum).getBytes(US_ASCII)).array();
    }
}
