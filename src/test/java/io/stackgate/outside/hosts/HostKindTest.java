package io.stackgate.outside.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.problem.Problem;
import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** None of these sends a request. */
class HostKindTest {
    @ParameterizedTest
    @CsvSource({
        "GITHUB, https://github.com/team/shop, https://api.github.com",
        "GITHUB, https://me:secret@www.GitHub.com/team/shop.git, https://api.github.com",
        "GITHUB, https://acme.ghe.com/team/shop, https://api.acme.ghe.com",
        "GITHUB, https://git.example.test:8443/team/shop, https://git.example.test:8443/api/v3",
        "GITLAB, https://gitlab.com/group/sub/shop, https://gitlab.com/api/v4",
        "GITEA, http://git.example.test:3000/team/shop.git, http://git.example.test:3000/api/v1",
        "FORGEJO, https://example.test/tools/git/team/shop/, https://example.test/tools/git/api/v1"
    })
    void theApiFollowsFromTheRepositorysPage(HostKind kind, URI page, URI api) {
        assertThat(kind.apiOf(page)).isEqualTo(api);
    }

    @ParameterizedTest
    @CsvSource({"GITHUB, shop", "GITHUB, a/b/c", "GITEA, team/..", "GITLAB, group//shop", "FORGEJO, team/shop?x=1"})
    void aPathThatIsNoRepositorysIsRefused(HostKind kind, String path) {
        assertThatThrownBy(() -> kind.open(URI.create("https://git.example.test"), path, () -> "token"))
                .hasMessageContaining("such as team/shop");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ssh://git.example.test",
                "/api/v1",
                "https://me:secret@git.example.test",
                "https://git.example.test?token=secret"
            })
    void anAddressThatIsNoApisIsRefused(URI api) {
        assertThatThrownBy(() -> HostKind.GITEA.open(api, "team/shop", () -> "token"))
                .isInstanceOf(Problem.class)
                .hasMessageNotContaining("secret");
    }
}
