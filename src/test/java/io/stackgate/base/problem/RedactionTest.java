package io.stackgate.base.problem;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "Write oci://<repository>@sha256:<digest>, since a tag can move.",
                "Give index=oci://<repository>@<digest> for a published one.",
                "'oci://platform@sha256:5b1d' names no registry.",
                "Use ssh://user@host/path."
            })
    void anAtSignThatFollowsNoLoginStays(String text) {
        assertThat(Redaction.urls(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://swordfish@example.test/a",
                "https://user:swordfish@host/a",
                "oci://swordfish@example.test/a@sha256:5b1d",
                "oci://me:swordfish@sha256:5b1d",
                "oci://me@sha256:swordfish@example.test/a"
            })
    void aLoginGoes(String text) {
        assertThat(Redaction.urls(text)).doesNotContain("swordfish");
    }
}
