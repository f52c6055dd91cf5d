package io.stackgate.outside.git.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.problem.Problem;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteUrlTest {

    @ParameterizedTest
    @CsvSource({
        "https://me:s3cr3t@Git.Example.test/team/app.git/, https://git.example.test/team/app.git",
        "https://s3cr3t@git.example.test:8443/app, https://git.example.test:8443/app",
        "git@git.example.test:team/app.git, ssh://git.example.test/team/app.git",
        "ssh://git@git.example.test:2222/team/app.git, ssh://git.example.test:2222/team/app.git",
        "/srv/git/../app.git, file:///srv/app.git"
    })
    void theStoredFormHasNoCredentials(String given, String stored) {
        assertThat(RemoteUrl.parse(given)).hasToString(stored);
    }

    @ParameterizedTest
    @CsvSource({
        "https://git.example.test/team/app.git, https://git.example.test/team, true",
        "https://git.example.test/team/app.git, https://git.example.test/team/app, true",
        "https://git.example.test/team/app.git, https://git.example.test, true",
        "https://git.example.test/team-b/app.git, https://git.example.test/team, false",
        "https://git.example.test.other.test/team/app.git, https://git.example.test, false",
        "https://git.example.test@other.test/team/app.git, https://git.example.test, false",
        "http://git.example.test/team/app.git, https://git.example.test/team, false",
        "/srv/team/../other.git, /srv/team, false"
    })
    void leaveGoesByWholeSegments(String url, String allowed, boolean within) {
        assertThat(RemoteUrl.parse(url).isWithin(RemoteUrl.parse(allowed))).isEqualTo(within);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-oProxyCommand=s3cr3t",
                "ext::sh -c s3cr3t",
                "https://git.example.test/team/../s3cr3t",
                "https://git.example.test/team/%2e%2e/s3cr3t",
                "https://git.example.test/a?token=s3cr3t",
                "ftp://git.example.test/s3cr3t"
            })
    void whatIsNoPlainAddressIsRefusedWithoutBeingRepeated(String url) {
        assertThatThrownBy(() -> RemoteUrl.parse(url))
                .isInstanceOf(Problem.class)
                .hasMessageNotContaining("s3cr3t");
    }
}
