package io.stackgate.project.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.SigningKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Loads the configured signing key, or else the one that the first run generated. */
public final class SigningKeys {
    private static final Logger LOG = LoggerFactory.getLogger(SigningKeys.class);
    private static final String GENERATED = "signing-key";

    private SigningKeys() {}

    public static SigningKey load(Settings settings, DataDirectory data) {
        SigningKey key = own(settings, data)
                .committingAs(new Commit.Author(
                        settings.committer().name(), settings.committer().email()));
        List<String> trusted = settings.trustedSigningKeys();
        for (int i = 0; i < trusted.size(); i++) {
            try {
                key = key.trusting(trusted.get(i));
            } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
                throw new BadSetting(
                        "stackgate.trusted-signing-keys[" + i + "]",
                        "It must be a public key, as the line 'ssh-ed25519 AAAA...' of its .pub file.");
            }
        }
        return key;
    }

    private static SigningKey own(Settings settings, DataDirectory data) {
        String configured = settings.signingKey();
        try {
            if (configured != null && !configured.isBlank()) {
                return SigningKey.load(
                        configured.contains("PRIVATE KEY")
                                ? configured.getBytes(UTF_8)
                                : Files.readAllBytes(Path.of(configured)));
            }
            if (settings.projects().values().stream()
                    .anyMatch(project -> project.mirrored().isPresent())) {
                LOG.warn(
                        "Changes, stops and fleets count only with the key that signed them, and its only copy is {}. Keep a copy elsewhere, and name that in stackgate.signing-key.",
                        data.resolve(GENERATED));
            }
            if (!Files.exists(data.resolve(GENERATED))) {
                data.writeSecret(GENERATED, SigningKey.generate());
            }
            return SigningKey.load(Files.readAllBytes(data.resolve(GENERATED)));
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new BadSetting(
                    "stackgate.signing-key",
                    "It must be the file of an SSH private key without a passphrase, such as 'ssh-keygen -t ed25519' makes ("
                            + e.getClass().getSimpleName() + ").");
        }
    }
}
