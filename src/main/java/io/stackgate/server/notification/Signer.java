package io.stackgate.server.notification;

import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Signs requests with one secret, by the symmetric scheme of Standard Webhooks 1.0. */
final class Signer {

    private static final int SHORTEST_KEY = 24;

    private final byte[] key;

    private Signer(byte[] key) {
        this.key = key;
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
        byte[] signature = new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(id + "." + epochSecond + "." + body);
        return "v1," + Base64.getEncoder().encodeToString(signature);
    }
}
