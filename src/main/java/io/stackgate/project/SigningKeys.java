package io.stackgate.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.git.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;

/** Loads the configured signing key, or else the one that the first run generated. */
final class SigningKeys {
    private static final String GENERATED = "signing-key";

    private SigningKeys() {}

    static SigningKey load(Settings settings, DataDirectory data) {
        String configured = settings.signingKey();
        try {
            if (configured != null && !configured.isBlank()) {
                return SigningKey.load(
                        configured.contains("PRIVATE KEY")
                                ? configured.getBytes(UTF_8)
                                : Files.readAllBytes(Path.of(configured)),
                        settings.earlierSigningKeys());
            }
            if (!Files.exists(data.resolve(GENERATED))) {
                data.writeSecret(GENERATED, SigningKey.generate());
            }
            return SigningKey.load(Files.readAllBytes(data.resolve(GENERATED)), settings.earlierSigningKeys());
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new BadSetting(
                    "stackgate.signing-key",
                    "It must be the file of an SSH private key without a passphrase, such as 'ssh-keygen -t ed25519' makes, and each of stackgate.earlier-signing-keys a public key ("
                            + e.getClass().getSimpleName() + ").");
        }
    }
}
