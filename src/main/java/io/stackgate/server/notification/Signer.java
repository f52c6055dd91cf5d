package io.stackgate.server.notification;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs requests with one secret, by the symmetric scheme of Standard Webhooks 1.0. */
final class Signer {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int SHORTEST_KEY = 24;

    private final SecretKeySpec key;

    private Signer(byte[] key) {
        this.key = new SecretKeySpec(key, ALGORITHM);
    }

    /** Empty unless the secret has the standard's form. */
    static Optional<Signer> of(String secret) {
        try {
            return Optional.of(Base64.getDecoder().decode(secret.strip().replaceFirst("^whsec_", "")))
                    .filter(key -> key.length >= SHORTEST_KEY)
                    .map(Signer::new);
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    String sign(UUID id, long epochSecond, String body) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            byte[] signature = mac.doFinal((id + "." + epochSecond + "." + body).getBytes(UTF_8));
            return "v1," + Base64.getEncoder().encodeToString(signature);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java platform has " + ALGORITHM, e);
        }
    }
}
