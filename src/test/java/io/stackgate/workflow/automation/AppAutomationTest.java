package io.stackgate.workflow.automation;

import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Inbox;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.StandInRegistry;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Releases that are made and deployed unasked. */
class AppAutomationTest {
    private static final String AUTO = "environments: {dev: {auto: true}, staging: {auto: true}, prod: {auto: true}}";

    private final StandInRegistry registry = new StandInRegistry();
    private final StandInRegistry second = new StandInRegistry();
    private final Inbox inbox = new Inbox();
    private final BareRepository remote = BareRepository.create();
    private final TestProject shop = Service.shared()
            .mirrored(
                    remote,
                    new Setup(remote.path().toString())
                            .hookedBy("secret")
                            .allowing(Allowed.NOTHING.reaching(registry.setting(), second.setting()))
                            .notifying(Map.of("inbox", inbox.settings()))
                            .build())
            .withShop();
    private final Apps apps = new Apps(shop);
    private final String web = registry.repository("web");

    @AfterEach
    void stop() {
        registry.close();
        second.close();
        inbox.close();
    }

    @Test
    void aNewVersionGoesAsFarAsItCanOnceAndAMovedTagChangesNothing() throws InterruptedException {
        Stream.of("0.9.0", "1.0.0", "1.2.0", "2.0.0").forEach(tag -> registry.push("web", tag, tag));
        String digest = registry.push("web", "1.10.0", "abc123");
        shop.commit(Apps.withImage("web", web, "follow: {semver: '^1'}", AUTO));

        apps.poll();

        assertThat(apps.rendered("staging", "web")).contains(web + ":1.10.0@" + digest);
        assertThat(shop.api().get("changes/1").ok().at("/releases/0/images/0/sourceRevision"))
                .isEqualTo("abc123");
        assertThat(inbox.next("release.created").body()).contains("1.10.0");
        assertThat(inbox.next("app.deployed").body()).contains(digest);
        shop.api().as("first").post("changes/1/reject").ok();
        Map<String, String> before = remote.refs();
        registry.push("web", "1.10.0", "moved");
        apps.poll();
        assertThat(remote.refs()).isEqualTo(before);
    }

    @Test
    void aMovingTagIsFollowedByItsDigestAndTheWebhookHasItLookedAtOnce() {
        registry.push("web", "main", "one");
        shop.commit(Apps.withImage("web", web, "follow: {tag: main}", "environments: {dev: {auto: true}}"));
        apps.poll();
        registry.requests().clear();
        apps.poll();
        assertThat(registry.requests()).containsOnly("HEAD manifests/main 200");

        String digest = registry.push("web", "main", "two");
        shop.service()
                .as(null)
                .with("Authorization", "secret")
                .post("/hooks/" + shop.name(), "{}")
                .is(202);

        Awaitility.await()
                .untilAsserted(() -> assertThat(apps.rendered("dev", "web")).contains(digest));
    }

    @Test
    void aRegistryIsAskedConditionallyAndOneThatIsDownOrSaysSlowDownHoldsUpNoOtherApp() {
        registry.push("web", "1.0.0", "one");
        shop.commit(Apps.withImage("web", web, "follow: {pattern: '^1'}", "environments: {dev: {auto: true}}"));
        shop.commit(Apps.withImage(
                "api", second.repository("api"), "follow: {semver: '*'}", "environments: {dev: {auto: true}}"));
        second.close();
        apps.poll();
        apps.poll();
        assertThat(registry.requests()).contains("GET tags/list 304");
        assertThat(apps.running("dev", "web")).isEqualTo("1");
        assertThat(apps.status("api").at("/fault")).contains("cannot be reached");

        registry.limit();
        apps.poll();
        registry.requests().clear();
        shop.commit("apps/web/dev.yaml", configMap("changed"));
        apps.poll();

        assertThat(registry.requests()).isEmpty();
        assertThat(apps.rendered("dev", "web")).contains("changed");
    }

    @Test
    void anEditOfAFileDoesNotBringARolledBackImageBackButTheNextVersionComes() {
        String good = registry.push("web", "1.0.0", "one");
        shop.commit(Apps.withImage("web", web, "follow: {semver: '^1'}", "environments: {dev: {auto: true}}"));
        apps.poll();
        String bad = registry.push("web", "1.1.0", "two");
        apps.poll();
        assertThat(apps.rendered("dev", "web")).contains(bad);
        shop.in("dev").post("rollback?app=web&reason=crashes").committed();

        for (String edit : List.of("first", "second")) {
            shop.commit("apps/web/dev.yaml", configMap(edit));
            apps.poll();
            assertThat(apps.rendered("dev", "web")).contains(edit, good).doesNotContain(bad);
        }

        String fixed = registry.push("web", "1.1.1", "three");
        apps.poll();
        assertThat(apps.rendered("dev", "web")).contains("second", fixed);
    }

    @Test
    void ciNamesAnImageWhichLaterReleasesKeepAndATypoIsRefused() {
        String digest = registry.push("web", "1.4.0", "one");
        shop.commit(Apps.withImage("web", web, "", "environments: {dev: {auto: true}}"));
        shop.refusal(
                422,
                () -> apps.release("web", "image=" + web + ":1.40"),
                Apps.path("web") + ":6",
                "Did you mean '1.4.0'?");
        shop.refusal(422, () -> apps.release("web", "image=" + web + "x:1.4.0"), "The App has no image");
        shop.commit(Apps.withImage("api", "unlisted.example.test/api", "", "environments: {dev: {}}"));
        shop.refusal(403, () -> apps.release("api", ""), Apps.path("api"), "registries");

        assertThat(apps.release("web", "image=" + web + ":1.4.0").is(201).at("/images/0/digest"))
                .isEqualTo(digest);
        shop.commit("apps/web/dev.yaml", configMap("changed"));
        apps.poll();

        assertThat(apps.rendered("dev", "web")).contains("changed", digest);
    }

    @Test
    void whatWasRolledBackOrDeployedByHandIsLeftAndTheNextReleaseAndARevertFollow() {
        shop.commit(Apps.plain("web", "environments: {dev: {auto: true}, prod: {}}"));
        for (String version : List.of("1", "2", "3")) {
            shop.commit("apps/web/web.yaml", deployment("web", version, 1));
            apps.poll();
        }
        shop.in("dev").post("rollback?app=web&reason=bad").committed();
        shop.commit("apps/web/prod.yaml", configMap("only-prod"));
        apps.poll();
        assertThat(apps.running("dev", "web")).isEqualTo("2");
        assertThat(apps.status("web").at("/environments/dev/waiting")).contains("just what was rolled back");

        shop.commit("apps/web/web.yaml", deployment("web", "5", 1));
        apps.poll();
        assertThat(apps.running("dev", "web")).isEqualTo("5");
        apps.deploy("dev", "release=web/2").committed();
        apps.poll();
        assertThat(apps.running("dev", "web")).isEqualTo("2");

        shop.commit(Map.of("apps/web/web.yaml", deployment("web", "1", 1), "apps/web/prod.yaml", configMap("web")));
        apps.poll();
        assertThat(apps.running("dev", "web")).isEqualTo("1");
    }

    @Test
    void aBranchThatIsNotMergedGoesNowhereUnasked() {
        shop.commit(Apps.plain("web", AUTO));
        apps.poll();
        remote.set("refs/heads/idea", remote.head("main"));
        shop.commit("idea", Map.of("apps/web/web.yaml", deployment("web", "idea", 1)));
        apps.release("web", "revision=idea").is(201);

        apps.poll();

        assertThat(apps.running("dev", "web")).isEqualTo("1");
    }

    @Test
    void twoReplicasMakeAndDeployEachReleaseOnce() {
        shop.commit(Apps.withImage("web", web, "follow: {semver: '*'}", AUTO));
        // Another project of the same service has its own mirror and memory, and the same key.
        List<Apps> both = List.of(
                apps, new Apps(Service.shared().mirrored(remote, shop.project().settings())));

        for (int minor = 0; minor < 3; minor++) {
            registry.push("web", "1." + minor + ".0", "build" + minor);
            both.parallelStream().forEach(Apps::poll);
        }
        both.forEach(Apps::poll);

        assertThat(remote.files("stackgate/releases").keySet())
                .filteredOn(path -> path.contains("/releases/"))
                .hasSize(3);
        assertThat(Stream.iterate(
                        shop.desired("dev"),
                        Objects::nonNull,
                        commit -> remote.parents(commit).stream().findFirst().orElse(null)))
                .hasSize(3);
        assertThat(apps.running("staging", "web")).isEqualTo("3");
    }

    @Test
    void aRevertCountsEvenIfNoPollHasSeenWhatItReverts() {
        shop.commit(Apps.plain("web", "environments: {dev: {auto: true}}"));
        apps.poll();
        apps.next("web", "2");
        apps.awaitRunning("dev", "web", "2");

        shop.commit("apps/web/web.yaml", Documents.deployment("web", "1", 1));
        apps.poll();

        assertThat(apps.running("dev", "web")).isEqualTo("1");
    }

    @Test
    void aPipelineThatEndsLateTakesBackNeitherFilesNorImages() {
        List<String> digests = Stream.of("1.0.0", "a", "b", "c")
                .map(tag -> registry.push("web", tag, tag))
                .toList();
        String first = shop.commit(Apps.withImage("web", web, "", "environments: {dev: {auto: true}}"));
        String second = shop.commit("README.md", "more");
        shop.commit("apps/web/dev.yaml", configMap("latest-files"));
        apps.poll();

        apps.release("web", "revision=" + second + "&image=" + web + ":b").is(201);
        apps.release("web", "revision=" + first + "&image=" + web + ":a").is(201);
        apps.poll();

        assertThat(apps.rendered("dev", "web")).contains("latest-files", digests.get(2));
    }

    @Test
    void whatABranchHasReleasedGoesNowhereUnaskedUntilItIsSquashed() {
        String merged = registry.push("web", "1.0.0", "merged");
        registry.push("web", "pr", "unmerged");
        shop.git()
                .set(
                        "refs/heads/feature",
                        shop.commit(Apps.withImage("web", web, "", "environments: {dev: {auto: true}}")));
        apps.poll();
        shop.commit("feature", Map.of("apps/web/dev.yaml", configMap("feature")));
        apps.release("web", "revision=feature").is(201);
        apps.release("web", "revision=feature&image=" + web + ":pr").is(201);
        apps.poll();
        assertThat(apps.running("dev", "web")).isEqualTo("1");

        shop.commit("README.md", "meanwhile");
        shop.commit("apps/web/dev.yaml", configMap("feature"));
        apps.poll();
        assertThat(apps.rendered("dev", "web")).contains("feature", merged);
    }

    @Test
    void aRollbackThatChangesNoByteStillAbandonsItsRelease() {
        shop.commit(Apps.plain("web", "environments: {dev: {auto: true}, staging: {}}"));
        apps.poll();
        shop.commit("apps/web/staging.yaml", configMap("bad"));
        apps.poll();
        shop.in("dev").post("rollback?app=web&release=1&reason=bad").committed();

        apps.deploy("staging", "release=web/2").refused(409, "rolled back in dev");
    }
}
