package io.stackgate.kinds.kubernetes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.model.resource.Address;
import org.junit.jupiter.api.Test;

class FieldManagerTest {
    @Test
    void aNamePastTheServersLimitEndsInItsHash() {
        String fits = "shop/" + "a".repeat(109);

        assertThat(FieldManager.of("dev", new Address(fits)).name())
                .hasSize(128)
                .isEqualTo("gitopsctr-dev-" + fits);
        assertThat(FieldManager.of("dev", new Address(fits + "b")).name())
                .isEqualTo("gitopsctr-dev-shop/" + "a".repeat(92) + "-c5a6ed2c321623c3");
    }
}
