package io.stackgate.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.binding.Matches;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** A SHA-256 digest, written {@code sha256:<hex>}. */
@Matches(regex = "sha256:[0-9a-f]{64}", description = "sha256: followed by 64 lower-case hex digits")
public record Digest(@JsonValue String value) {
    private static final String PREFIX = "sha256:";

    public static Digest of(byte[] bytes) {
        return ofFed(sha256 -> sha256.update(bytes));
    }

    private static Digest ofFed(Consumer<MessageDigest> feed) {
        try {
            MessageDigest sha256 = MessageDigest.getInstance("SHA-256");
            feed.accept(sha256);
            return new Digest(PREFIX + HexFormat.of().formatHex(sha256.digest()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Digest of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** The digest of a tree's canonical JSON. */
    public static Digest of(JsonNode tree) {
        return ofFed(sha256 -> JsonWriter.canonical(tree, piece -> sha256.update(piece.getBytes(UTF_8))));
    }

    public String hex() {
        return value.substring(PREFIX.length());
    }

    @Override
    public String toString() {
        return value;
    }
}
