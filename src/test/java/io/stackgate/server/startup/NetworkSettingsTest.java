package io.stackgate.server.startup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.Inbox;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Site;
import io.stackgate.testing.StandInRegistry;
import io.stackgate.testing.TlsProxy;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

/** In a process of its own, since these settings hold for all of one. No host here can be reached but through the proxy. */
class NetworkSettingsTest {
    @Test
    void everyClientGoesThroughTheProxyAndTrustsThePrivateCa() throws Exception {
        BareRepository remote = BareRepository.create();
        try (GitHttpServer git = new GitHttpServer();
                StandInRegistry registry = new StandInRegistry();
                Site site = new Site()) {
            String plain = git.publish(remote);
            try (TlsProxy proxy = new TlsProxy(Map.of(
                    "git.example.test",
                    plain,
                    "registry.example.test",
                    "http://" + registry.repository(""),
                    "site.example.test",
                    site.url()))) {
                registry.push("web", "1.0.0", "one");
                site.serve("/up", 200, "");
                remote.commit("main", Documents.project());
                remote.commit(
                        "main",
                        Apps.withImage(
                                "web",
                                "registry.example.test/web",
                                "",
                                "environments: {dev: {assumeLive: true, checks: [{name: up, http: {url: 'https://site.example.test/up'}}]}}"));
                remote.commit("main", Apps.withImage("api", "site.example.test/api", "", "environments: {dev: {}}"));
                List<String> settings = Stream.of(
                                "network.proxy=" + proxy.url(),
                                "network.ca-file=" + proxy.caFile(),
                                "committer.name=Release bot",
                                "committer.email=bot@example.test",
                                "projects.shop.remote="
                                        + plain.replaceFirst("http://[^/]+", "https://git.example.test"),
                                "projects.shop.credentials.password=" + GitHttpServer.PASSWORD,
                                "projects.shop.host.type=gitea",
                                "projects.shop.host.repository=team/shop",
                                "projects.shop.host.api-url=https://site.example.test/host",
                                "projects.shop.registries[0].url=registry.example.test",
                                "projects.shop.registries[1].url=site.example.test",
                                "projects.shop.registries[1].aws[AWS_REGION]=us-east-1",
                                "projects.shop.registries[1].aws[AWS_ACCESS_KEY_ID]=id",
                                "projects.shop.registries[1].aws[AWS_SECRET_ACCESS_KEY]=a-secret",
                                "projects.shop.registries[1].aws[AWS_ENDPOINT_URL]=https://site.example.test/aws",
                                "projects.shop.environments.dev.checks.addresses[0].url=https://site.example.test",
                                "projects.shop.notifications.hook.url=https://site.example.test/hook",
                                "projects.shop.notifications.hook.secrets=" + Inbox.SECRET,
                                "issuers.ci.url=https://site.example.test/issuer",
                                "issuers.ci.audience=stackgate",
                                "issuers.ci.rules[0].claims.sub=job",
                                "issuers.ci.rules[0].roles=viewer")
                        .map(setting -> "--stackgate." + setting)
                        .toList();
                try (PackagedService service = PackagedService.fromClasses(Map.of(), settings)) {
                    Client shop = service.as("author").below("/api/v1/projects/shop/");
                    shop.post("apps/web/releases").is(201);
                    shop.post("environments/dev/deploy?app=web").committed();
                    site.serve("/v2/api/manifests/1.0.0", 401, "");
                    shop.post("apps/api/releases").refused(502, "AWS");
                    new Client(shop.base(), tokenOf("https://site.example.test/issuer"), Map.of()).get("apps");

                    Awaitility.await()
                            .atMost(Duration.ofSeconds(30))
                            .untilAsserted(() -> assertThat(
                                            site.requests().stream().map(request -> request.split("[/ ]", 3)[1]))
                                    .contains("up", "hook", "aws", "host", "issuer"));
                    assertThat(remote.read("gitopsctr/desired/dev")
                                    .getCommitterIdent()
                                    .getEmailAddress())
                            .isEqualTo("bot@example.test");
                    assertThat(service.as("viewer")
                                    .get("/api/v1/allowed-signers")
                                    .ok()
                                    .text())
                            .startsWith("bot@example.test ");
                }
            }
        }
    }

    private static String tokenOf(String issuer) {
        return Stream.of(
                        "{\"alg\": \"RS256\"}",
                        "{\"iss\": \"" + issuer + "\", \"aud\": \"stackgate\", \"sub\": \"job\"}",
                        "unsigned")
                .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
                .collect(joining("."));
    }
}
