package io.stackgate.project;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.testing.Service;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class SigningKeysTest {
    private static final String SECRET = "s3cr3t-value";

    @ParameterizedTest
    @CsvSource({
        "signing-key, s3cr3t-value",
        "signing-key, PRIVATE KEY s3cr3t-value",
        "trusted-signing-keys[0], s3cr3t-value",
        "trusted-signing-keys[0], ssh-ed25519 s3cr3t-value",
        "trusted-signing-keys[0], ssh-ed25519 AAAA",
        "trusted-signing-keys[0], #"
    })
    void aKeyThatCannotBeReadIsNamedAndNotShown(String name, String value) {
        Settings settings = new Binder(new MapConfigurationPropertySource(Map.of("stackgate." + name, value)))
                .bindOrCreate("stackgate", Settings.class);

        assertThatThrownBy(() -> SigningKeys.load(settings, Service.shared().bean(DataDirectory.class)))
                .isInstanceOf(BadSetting.class)
                .hasMessageContaining("stackgate." + name)
                .hasMessageNotContaining(SECRET);
    }
}
