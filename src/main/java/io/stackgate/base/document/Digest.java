package io.stackgate.base.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Matches;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import tools.jackson.databind.JsonNode;

/** A SHA-256 digest, written {@code sha256:<hex>}. */
@Matches(regex = "sha256:[0-9a-f]{64}", description = "sha256: followed by 64 lower-case hex digits")
public record Digest(@JsonValue String value) {
    private static final String PREFIX = "sha256:";

    public static Digest of(byte[] bytes) {
        MessageDigest sha256 = hasher();
        sha256.update(bytes);
        return of(sha256);
    }

    /** For content that comes in pieces. */
    public static MessageDigest hasher() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The digest of what a {@link #hasher} has been fed. */
    public static Digest of(MessageDigest fed) {
        return new Digest(PREFIX + HexFormat.of().formatHex(fed.digest()));
    }

    public static Digest of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** The digest of a tree's canonical JSON. */
    public static Digest of(JsonNode tree) {
        MessageDigest sha256 = hasher();
        JsonWriter.canonical(tree, piece -> sha256.update(piece.getBytes(UTF_8)));
        return of(sha256);
    }

    public String hex() {
        return value.substring(PREFIX.length());
    }

    @Override
    public String toString() {
        return value;
    }
}
