package io.stackgate.model.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.outside.oci.ImageRepository;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FollowTest {
    private static final List<String> TAGS = List.of(
            "latest",
            "0.9.0",
            "1",
            "1.4",
            "1.4.0",
            "v1.9.2",
            "1.10.0",
            "1.11.0-rc.1",
            "2.0.0",
            "2.1.0-alpine",
            "20260101",
            "main-9",
            "main-10",
            "sha256-ab.sig");

    @ParameterizedTest
    @CsvSource({
        "^1, 1.10.0",
        "~1.4, 1.4.0",
        "1.9.x, v1.9.2",
        "'>=1.2 <1.10', v1.9.2",
        "'>=1.2, <2', 1.10.0",
        "<=1.9, v1.9.2",
        ">1, 2.0.0",
        "*, 2.0.0",
        "^v0.9.0, 0.9.0",
        "^0.8 || ^2, 2.0.0",
        "'>=1.11.0-rc.0 <2.0.0', 1.11.0-rc.1",
        "^3,"
    })
    void theGreatestVersionOfARange(String range, String tag) {
        assertThat(new Follow.ByVersion(range).choose(() -> TAGS)).isEqualTo(Optional.ofNullable(tag));
    }

    @ParameterizedTest
    @CsvSource({"^main-, main-10", "^\\d{8}$, 20260101", "sig,"})
    void theGreatestMatchOfAPattern(String pattern, String tag) {
        assertThat(new Follow.ByPattern(pattern).choose(() -> TAGS)).isEqualTo(Optional.ofNullable(tag));
    }

    @Test
    void whatIsNeitherIsRefused() {
        assertThatThrownBy(() -> new Follow.ByVersion("newest")).hasMessageContaining("no range");
        assertThatThrownBy(() -> new Follow.ByPattern("(")).hasMessageContaining("no regular expression");
    }

    @ParameterizedTest
    @CsvSource({
        "nginx, docker.io/library/nginx",
        "bitnami/redis, docker.io/bitnami/redis",
        "index.docker.io/nginx, docker.io/library/nginx",
        "localhost:5000/web, localhost:5000/web",
        "ghcr.io/a/b, ghcr.io/a/b"
    })
    void dockerHubsShortNamesAreSpeltOut(String written, String full) {
        assertThat(ImageRepository.fullName(written)).isEqualTo(full);
    }
}
