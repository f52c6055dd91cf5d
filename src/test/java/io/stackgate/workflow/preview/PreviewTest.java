package io.stackgate.workflow.preview;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.project.Snapshot;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Kube;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class PreviewTest {
    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Apps apps = new Apps(shop);

    @BeforeEach
    void deploy() {
        shop.commit(Apps.plain("web", Apps.EVERYWHERE));
        shop.commit(Apps.plain("api", "environments: {dev: {checks: [{name: e2e, reported: {}}]}}"));
        apps.release("web", "").is(201);
        Stream.of("dev", "staging")
                .forEach(environment -> apps.deploy(environment, "app=web").committed());
    }

    @Test
    void itShowsOnlyWhatTheBranchCausesHoweverFarAnEnvironmentLagsAndWritesNothing() {
        shop.commit("apps/web/web.yaml", deployment("web", "2", 1));
        branch(Map.of(
                "apps/web/web.yaml", deployment("web", "2", 5), "apps/web/prod.yaml", Kube.mounting("worker", "keys")));
        shop.commit("apps/web/dev.yaml", configMap("merged-meanwhile"));
        Map<String, String> before = shop.git().refs();

        Reply preview = preview("application/json");

        assertThat(preview.each("/environments", "/name")).containsExactly("dev", "staging", "prod");
        assertThat(preview.at("/environments/0/diff/summary/0")).isEqualTo("web/app: replicas 1 to 5");
        assertThat(preview.at("/environments/2/findings/0/message")).contains("keys");
        assertThat(preview("text/plain").text())
                .contains("+  replicas: 5")
                .doesNotContain("merged-meanwhile", "api/app", "-        image");
        assertThat(shop.git().refs()).isEqualTo(before);
    }

    @Test
    void stacksAndDirectUnitsCountByTheirFilesAndByTheirDocuments() {
        shop.apply(
                        SERVICE,
                        stack("one", "blue"),
                        stack("two", "green"),
                        stack("three", "green"),
                        plain("direct", "blue"))
                .committed();
        branch(Map.of(
                "blue/web.yaml",
                deployment("web", "1.9", 2),
                "deployment/environments/dev/stacks/two.yaml",
                stack("two", "blue")));

        assertThat(preview("application/json")
                        .json()
                        .at("/environments/0/diff/summary")
                        .valueStream()
                        .map(JsonNode::stringValue))
                .containsExactlyInAnyOrder(
                        "direct: image 1.4 to 1.9",
                        "one/web: image 1.4 to 1.9",
                        "two/web: image 1.5 to 1.9, replicas 6 to 2");
    }

    @Test
    void aNewStackOnATemplateThatRunsFindsItsNewFiles() {
        shop.apply(SERVICE, stack("one", "blue")).committed();
        branch(Map.of(
                "red/web.yaml",
                deployment("web", "7", 1),
                "deployment/environments/dev/stacks/new.yaml",
                stack("new", "red")));

        Reply preview = preview("application/json");

        assertThat(preview.at("/valid")).isEqualTo("true");
        assertThat(preview.at("/environments/0/diff/summary/0")).startsWith("new/web: new");
    }

    @Test
    void whatTheBaseCannotRenderEitherIsToldButDoesNotCountAgainstTheBranch() {
        shop.commit("apps/web/prod.yaml", "kind: [");
        branch(Map.of("apps/web/dev.yaml", configMap("other")));

        assertThat(preview("application/json").at("/valid")).isEqualTo("true");
        assertThat(preview("text/plain").text()).contains("name: other", "apps/web/prod.yaml");
    }

    @Test
    void anAppThatLeavesAnEnvironmentIsTold() {
        branch(Apps.file("web", "plain: {path: apps/web}\nenvironments: {dev: {}, staging: {}}"));

        assertThat(preview("text/plain").text()).contains("web no longer lists prod");
    }

    @Test
    void anAppThatTakesItsReleasesToBeLiveIsCalledOut() {
        branch(Apps.plain("web", "environments: {dev: {assumeLive: true}, staging: {}, prod: {}}"));

        assertThat(preview("application/json").each("/loosened", ""))
                .anyMatch(line -> line.contains("known to be live"));
    }

    @Test
    void aNewFileBesideAnAppsOwnCounts() {
        shop.commit(Apps.file("all", "plain: {path: all}\nenvironments: {dev: {}}"));
        shop.commit("all/deep/a.yaml", configMap("a"));
        branch(Map.of("all/other/b.yaml", configMap("b")));

        assertThat(preview("text/plain").text()).contains("name: b").doesNotContain("name: a");
    }

    @Test
    void faultsAreNamedByTheirPlaceAndOnlyTheBranchsOwnCountAgainstIt() {
        shop.commit(Apps.file("old", "plain: {path: nowhere}\nenvironments: {dev: {}}"));
        branch(Map.of("README.md", "words"));
        assertThat(preview("application/json").at("/valid")).isEqualTo("true");

        shop.commit("feature", Documents.policy("prod", "{aprovals: []}"));
        shop.commit(
                "feature",
                Map.of("apps/web/dev.yaml", "kind: [", Apps.path("api"), "apiVersion: stackgate.io/v1\nkind: App"));
        Reply preview = preview("application/json");
        assertThat(preview.at("/valid")).isEqualTo("false");
        assertThat(preview.each("/faults", "/file"))
                .contains("deployment/environments/prod/policy.yaml", Apps.path("api"));
        assertThat(preview.each("/knownFaults", "/file")).containsOnly(Apps.path("old"));
        assertThat(preview.at("/environments/0/faults/0/file")).isEqualTo("apps/web/dev.yaml");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {approvals: [{required: 2}]}                | {approvals: [{required: 1}]}                    | fewer or other approvals
            {approvals: [{groups: [sre]}]}              | {approvals: [{groups: [sre, all]}]}             | fewer or other approvals
            {approvals: [{required: 2}]}                | {approvals: [{required: 2, partitions: [web]}]} | fewer or other approvals
            {}                                          | {approvals: [{required: 0, partitions: [web]}]} | fewer or other approvals
            {}                                          | {rollback: {approvals: 0}}                      | a rollback needs fewer
                    {} | {delivery: {default: {mode: direct, kubeContext: x}}} | another cluster
        {soak: 1h}                                    | {soak: 59m}                                     | soak is shorter
            {requireChecks: [e2e]}                      | {}                                              | e2e is no longer required
            {requirePromotion: true}                    | {}                                              | plain apply
            {approvals: [{groups: [sre, all]}], soak: 1m} | {approvals: [{required: 2, groups: [sre]}], soak: 1h} |
            """)
    void aLoosenedPolicyIsCalledOutAndATightenedOneIsNot(String before, String after, String words) {
        shop.commit(Documents.policy("prod", before));
        branch(Documents.policy("prod", after));

        JsonNode loosened = preview("application/json").json().get("loosened");
        assertThat(loosened)
                .hasSize(words == null ? 0 : 1)
                .allMatch(line -> line.stringValue().contains(words));
    }

    @Test
    void inMarkdownUsersTextStaysInItsBlockSecretsAreHiddenAndTheLimitHolds() {
        shop.commit(Apps.file("keys", "plain: {path: keys, allowSecrets: true}\nenvironments: {dev: {}}"));
        shop.commit("keys/a.yaml", configMap("a"));
        branch(Map.of(
                "keys/b.yaml",
                "apiVersion: v1\nkind: Secret\nmetadata: {name: b}\nstringData: {key: a-secret-value}\n",
                "keys/a.yaml",
                "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  note: |\n    ````\n    @everyone\n    /merge\n"
                        + "    a long text\n".repeat(900)));
        shop.commit("feature", Apps.plain("api", "environments: {dev: {}}"));

        String markdown = preview("text/markdown").text();
        assertThat(markdown)
                .contains("`````diff", "api in dev: the check e2e is removed")
                .doesNotContain("a-secret-value");
        assertThat(markdown.replaceAll("(?ms)^(`{3,})\\w+$.*?^\\1$", "")).doesNotContain("@everyone", "/merge");
        Snapshot snapshot = shop.project().latest();
        assertThat(PreviewText.markdown(
                        shop.service().bean(Previews.class).of(snapshot, snapshot.resolve("", "feature")),
                        3000,
                        Optional.of("https://example.test/p")))
                .hasSizeLessThanOrEqualTo(3000)
                .contains("cut short", "(https://example.test/p)", "Loosened controls");
    }

    private void branch(Map<String, String> files) {
        shop.git().set("refs/heads/feature", shop.git().head("main"));
        shop.commit("feature", files);
    }

    private Reply preview(String form) {
        return shop.api()
                .as("viewer")
                .with("Accept", form)
                .post("preview?revision=feature")
                .ok();
    }
}
