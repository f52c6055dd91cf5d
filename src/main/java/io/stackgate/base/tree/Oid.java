package io.stackgate.base.tree;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Matches;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** The id that Git gives a blob or a tree. */
@Matches(regex = "[0-9a-f]{40}", description = "a Git object id of 40 lower-case hex digits")
public record Oid(@JsonValue String hex) {

    public static Oid ofBlob(byte[] content) {
        return of("blob", content);
    }

    static Oid of(String type, byte[] content) {
        try {
            MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
            sha1.update((type + " " + content.length + "\0").getBytes(US_ASCII));
            return new Oid(HexFormat.of().formatHex(sha1.digest(content)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public String toString() {
        return hex;
    }
}
