package io.stackgate.kinds.kubernetes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServedKindsTest {
    private static final String ERRORS =
            "error: unable to retrieve the complete list of server APIs: metrics.example.test/v1beta1: the server is currently unable to handle the request";

    @ParameterizedTest
    @CsvSource({"metrics.example.test, true", "example.test, false", "custom.metrics.example.test, false"})
    void onlyTheGroupThatKubectlNamesCountsAsBroken(String group, boolean broken) {
        assertThat(ServedKinds.names(ERRORS, group)).isEqualTo(broken);
    }
}
