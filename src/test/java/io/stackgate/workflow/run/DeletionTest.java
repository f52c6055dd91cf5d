package io.stackgate.workflow.run;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static io.stackgate.testing.ScriptedWorld.chain;
import static io.stackgate.testing.ScriptedWorld.thing;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Documents;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeletionTest {
    private ScriptedWorld world;
    private TestProject shop;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        world = ScriptedWorld.in(folder);
        shop = Service.shared().mirrored(world.allowed()).withShop();
    }

    @Test
    void dependentsGoFirstAndANameComesBackAsAnotherResource() throws IOException {
        shop.apply(chain()).committed();
        shop.run("dev", "converge", "clean");
        String uid = uidOf("dev", "stacks/s");
        delete("dev", "stacks/s").committed();
        delete("dev", "stacktemplates/chain").committed();

        shop.run("dev", "converge", "clean");

        assertThat(world.journal()).endsWith("-cron", "-app", "-db");
        assertThat(shop.paths("dev"))
                .noneMatch(path -> path.matches("(units|stacks|stack-templates)/.*"))
                .anyMatch(path -> path.endsWith(uid + ".json"));

        shop.apply(chain()).committed();
        assertThat(uidOf("dev", "stacks/s")).isNotEqualTo(uid);
        assertThat(shop.state("dev", "s/db")).isEqualTo("READY");
        assertThat(shop.damage("dev")).isEmpty();
    }

    @Test
    void aFailedTeardownKeepsWhatTheUnitNeeds() throws IOException {
        shop.apply(chain()).committed();
        shop.run("dev", "converge", "clean");
        delete("dev", "stacks/s").committed();
        world.put("app.fail");

        shop.run("dev", "converge", "failed");

        assertThat(world.journal()).endsWith("cron", "-cron");
        assertThat(shop.paths("dev")).contains("stacks/s.yaml", "units/s/app.yaml", "units/s/db.yaml");
        shop.refusal(409, () -> finalizeByHand("admin", "s/db", uidOf("dev", "units/s/db")), "s/app");
        assertThat(shop.damage("dev")).isEmpty();
    }

    @Test
    void onlyAnAdminFinalizesByHandAndOnlyWhatIsBeingDeleted() {
        shop.apply(thing("one")).committed();
        String uid = uidOf("dev", "units/one");
        shop.refusal(409, () -> finalizeByHand("admin", "one", uid), "Delete it first");
        delete("dev", "units/one").committed();

        shop.refusal(403, () -> finalizeByHand("author", "one", uid));
        shop.refusal(409, () -> finalizeByHand("admin", "one", "another"), uid);
        finalizeByHand("admin", "one", uid).ok();

        shop.in("dev").get("units/one").refused(404);
        assertThat(shop.git().read(shop.desired("dev")).getFullMessage()).contains("removed-by-hand");
    }

    @Test
    void aReviewedDeletionIsFinishedWithoutASecondReview() throws IOException {
        shop.approve("first", shop.applyTo("prod", "", thing("one")).proposed()).ok();
        shop.run("prod", "converge", "clean");
        Reply deletion = delete("prod", "units/one").proposed();
        shop.run("prod", "converge", "clean");
        assertThat(world.journal()).containsExactly("one");

        shop.approve("first", deletion).ok();
        shop.run("prod", "converge", "clean");

        assertThat(world.journal()).containsExactly("one", "-one");
        assertThat(shop.paths("prod")).doesNotContain("units/one.yaml");
        assertThat(shop.api().get("changes").each("/items", "/id")).hasSize(2);
    }

    @Test
    void aProducerStaysUntilItsConsumerHasMovedToAnother() throws IOException {
        Function<String, String> using = db -> template(
                "t",
                "[]",
                db + ": "
                        + unitTemplate(
                                "Terraform",
                                "{source: {path: infra}, terraform: {backend: {key: " + db + "}, variables: {name: "
                                        + db + "}, observeOutputs: [url]}}"),
                "app: "
                        + unitTemplate(
                                "Terraform",
                                terraformSpec("{name: app, url: " + Pipelines.DB_URL.replace("db", db) + "}")));
        shop.apply(using.apply("old"), core("Stack", "s", "{template: t}")).committed();
        shop.run("dev", "converge", "clean");
        shop.apply(using.apply("new")).committed();
        world.remove("app");
        world.put("app.fail");

        shop.run("dev", "converge", "failed");
        assertThat(world.journal()).containsExactly("old", "app", "new");

        world.remove("app.fail");
        shop.run("dev", "converge", "clean");
        assertThat(world.journal()).endsWith("new", "app", "-old");
    }

    @Test
    void renamingAUnitDoesNotDestroyItsState() throws IOException {
        shop.applyTo("dev", "&partition=p", thing("db")).committed();
        shop.run("dev", "converge", "clean");
        shop.applyTo("dev", "&partition=p", terraform("database", "{name: db}")).committed();

        shop.run("dev", "converge", "waiting");

        assertThat(world.journal()).containsExactly("db");
        assertThat(shop.status("dev", "db").get("reason").stringValue()).contains("database", "same state");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a | {key: db}            | b | {key: db, encrypt: true} | waiting
            a | {}                   | b | {}                       | waiting
            a | {}                   | b | {key: other}             | clean
            a | {}                   | c | {}                       | clean
            a | {key: db, bucket: x} | a | {key: db, bucket: y}     | clean
            """)
    void norDoesMovingItsModuleOrEditingItsBackendAtTheSameTime(
            String from, String before, String to, String after, String result) throws IOException {
        String module = "terraform {\n  backend \"s3\" {\n    bucket = \"all\"\n    key = \"%s\"\n  }\n}\n";
        shop.commit(Map.of(
                "a/main.tf",
                module.formatted("one"),
                "b/main.tf",
                module.formatted("one"),
                "c/main.tf",
                module.formatted("two")));
        String spec = "{source: {path: %s}, terraform: {backend: %s, variables: {name: %s}}}";
        shop.applyTo("dev", "&partition=p", Documents.unit("Terraform", "db", spec.formatted(from, before, "old")))
                .committed();
        shop.run("dev", "converge", "clean");
        shop.applyTo("dev", "&partition=p", Documents.unit("Terraform", "database", spec.formatted(to, after, "new")))
                .committed();

        shop.run("dev", "converge", result);

        assertThat(world.journal().contains("-old")).isEqualTo(result.equals("clean"));
    }

    private Reply delete(String environment, String resource) {
        return shop.in(environment).delete(resource + "?uid=" + uidOf(environment, resource));
    }

    private Reply finalizeByHand(String user, String unit, String uid) {
        return shop.in("dev").as(user).post("finalize?reason=removed-by-hand&unit=" + unit + "&uid=" + uid);
    }

    private String uidOf(String environment, String resource) {
        return shop.in(environment).get(resource).ok().at("/metadata/uid");
    }
}
