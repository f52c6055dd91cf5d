package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.terraform;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RollbackTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void aWholeEnvironmentWithRenderedStacksGoesBackByANewCommit() {
        String good = shop.apply(SERVICE, stack("one", "blue"), plain("web", "blue"))
                .committed()
                .revision();
        shop.commit(Map.of(
                "blue/web.yaml",
                deployment("web", "2.0", 1),
                environmentPath("dev"),
                core("Environment", "dev", "{}")));
        String bad = shop.apply(SERVICE, stack("one", "green"), plain("web", "blue"))
                .committed()
                .revision();

        String back = rollback(good, "").committed().revision();

        assertThat(shop.git().files(back)).isEqualTo(shop.git().files(good));
        assertThat(shop.git().parents(back)).containsExactly(bad);
        assertThat(shop.in("dev").get("history").at("/items/0/message")).isEqualTo("bad release");
        rollback(good, "").unchanged();
    }

    @Test
    void oneStackGoesBackUnlessItsTemplateHasChangedUnderOthers() {
        String good = shop.apply(SERVICE, stack("one", "blue"), stack("two", "blue"))
                .committed()
                .revision();
        shop.apply(stack("one", "green"), stack("two", "green")).committed();

        assertThat(rollback(good, "&stack=one").committed().each("/resources", "/name"))
                .containsExactly("one", "one/web");
        assertThat(shop.show("dev", "materialized/one/web/web.yaml")).contains(":1.4");

        shop.commit("blue/web.yaml", deployment("web", "2.0", 1));
        shop.apply(SERVICE.replace("'**/*'", "'*.yaml'")).committed();
        shop.refusal(422, () -> rollback(good, "&stack=one"), "other Stacks use it now: two", "stack=");
        assertThat(shop.git()
                        .files(rollback(good, "&stack=one&stack=two")
                                .committed()
                                .revision()))
                .isEqualTo(shop.git().files(good));
        shop.refusal(422, () -> rollback(good, "&unit=one/web"), "stack=one");
    }

    @Test
    void aDirectUnitTakesItsDependentsAlongAndOnlyToWhereTheyWereClean() {
        String app = terraform("app", "{url: " + Pipelines.DB_URL + "}");
        List<String> revisions = new ArrayList<>();
        for (String size : List.of("one", "two", "three")) {
            shop.apply(terraform("db", "{size: " + size + "}"), terraform("other", "{size: " + size + "}"))
                    .committed();
            shop.report("dev", "db", size).committed();
            revisions.add(shop.apply(app).committed().revision());
            if (size.equals("one")) {
                shop.report("dev", "app", "x").committed();
            }
        }

        shop.refusal(422, () -> rollback(revisions.get(1), "&unit=db"), "Unit app never got a Receipt");
        assertThat(rollback(revisions.get(0), "&unit=db").committed().each("/resources", "/name"))
                .containsExactly("app", "db");
    }

    @Test
    void whatWasAddedSinceStopsAWholeRollbackAndIsNamed() {
        String good = shop.apply(plain("web", "blue")).committed().revision();
        shop.apply(plain("web", "green"), SERVICE, stack("new", "blue")).committed();

        shop.refusal(422, () -> rollback(good, ""), "Stack new", "Unit new/web", "unit=");
        rollback(good, "&unit=web").committed();
    }

    @Test
    void aDeletionIsTakenBackUnlessItHasBeenCarriedOut() {
        String good = shop.apply(plain("web", "blue"), plain("going", "blue"), plain("gone", "blue"))
                .committed()
                .revision();
        shop.apply(plain("web", "green")).committed();
        shop.in("dev")
                .delete("units/going?uid=" + shop.in("dev").get("units/going").at("/metadata/uid"))
                .committed();
        String tombstone = ".gitopsctr/incarnations/resources/unit.gitopsctr.io/v1/KubernetesManifests/gone/"
                + shop.in("dev").get("units/gone").at("/metadata/uid") + ".json";
        shop.commit(
                "gitopsctr/desired/dev",
                Map.of(
                        "units/gone.yaml",
                        BareRepository.GONE,
                        "materialized/gone/web.yaml",
                        BareRepository.GONE,
                        tombstone,
                        "{}"));

        shop.refusal(422, () -> rollback(good, "&unit=gone"), "never brings back");
        Reply whole = rollback(good, "").committed();

        assertThat(whole.each("/resources", "/name")).containsExactly("going", "web");
        assertThat(whole.each("/warnings", "")).singleElement().asString().contains("Unit gone");
        assertThat(shop.git().blob(whole.revision(), "units/going.yaml"))
                .isEqualTo(shop.git().blob(good, "units/going.yaml"));
        assertThat(shop.paths("dev")).contains(tombstone).doesNotContain("units/gone.yaml");
    }

    @Test
    void aRollbackCannotTouchAnotherPartition() {
        shop.applyTo("dev", "&partition=billing", plain("theirs", "blue")).committed();
        String good = shop.applyTo("dev", "&partition=shop", plain("ours", "blue"))
                .committed()
                .revision();
        shop.apply(plain("ours", "green"), plain("theirs", "green")).committed();
        Client team = shop.in("dev").as("shop-team");

        shop.refusal(403, () -> team.post("rollback?reason=x&to=" + good), "billing");
        team.post("rollback?reason=x&unit=ours&to=" + good).committed();
    }

    @Test
    void aStackGoesBackAloneAndStaysThereWhileOthersMoveItsTemplate() {
        String good = shop.apply(SERVICE, stack("one", "blue"), stack("two", "green"))
                .committed()
                .revision();
        shop.commit(
                Map.of("blue/web.yaml", deployment("web", "bad", 1), "green/web.yaml", deployment("web", "2.0", 1)));
        shop.apply(SERVICE).committed();

        String back = rollback(good, "&stack=one").committed().revision();
        assertThat(shop.git().blob(back, "units/one/web.yaml"))
                .isEqualTo(shop.git().blob(good, "units/one/web.yaml"));
        assertThat(List.of(image("one"), image("two"))).containsExactly("1.4", "2.0");
        assertThat(shop.in("dev").get("lineage/one/web").ok().at("/steps/0/commit/revision"))
                .isEqualTo(good);
        rollback(good, "&stack=one").unchanged();

        shop.commit("green/web.yaml", deployment("web", "2.1", 1));
        assertThat(shop.apply(SERVICE, stack("two", "green")).committed().at("/warnings/0"))
                .contains("Stack one was rolled back");
        assertThat(List.of(image("one"), image("two"))).containsExactly("1.4", "2.1");
        assertThat(shop.damage("dev")).isEmpty();

        assertThat(shop.apply(SERVICE, stack("one", "blue")).committed().at("/warnings/0"))
                .contains("undoes the rollback");
        assertThat(image("one")).isEqualTo("bad");
        assertThat(shop.show("dev", "stacks/one.yaml")).doesNotContain("rolled-back-to");
    }

    @Test
    void newEvidenceDoesNotBringBackWhatAStackWasRolledBackFrom() {
        shop.apply(Pipelines.PAIR, Pipelines.pair("a", 1), Pipelines.pair("b", 1))
                .committed();
        Stream.of("a/db", "a/app")
                .forEach(unit -> shop.report("dev", unit, "one").committed());
        String good = shop.desired("dev");
        shop.commit("infra/main.tf", "# broken\n");
        shop.apply(Pipelines.PAIR).committed();
        rollback(good, "&stack=a").committed();

        shop.report("dev", "a/db", "two").committed();

        assertThat(shop.show("dev", "units/a/db.yaml")).isEqualTo(shop.git().show(good, "units/a/db.yaml"));
        assertThat(shop.show("dev", "units/a/app.yaml")).isEqualTo(shop.git().show(good, "units/a/app.yaml"));
    }

    @ParameterizedTest
    @CsvSource({"keep, false", "keep, true", "delete, false", "delete, true"})
    void anEnvironmentGoesBackPastNewRoots(String added, boolean templateChanged) {
        String good = shop.apply(SERVICE, stack("one", "blue")).committed().revision();
        shop.commit("blue/web.yaml", deployment("web", "bad", 1));
        shop.apply(
                        templateChanged ? SERVICE.replace("'**/*'", "'*.yaml'") : SERVICE,
                        stack("new", "blue"),
                        plain("direct", "blue"))
                .committed();

        rollback(good, "&added=" + added).committed();

        assertThat(List.of(image("one"), image("new"))).containsExactly("1.4", "bad");
        Stream.of("stacks/new.yaml", "units/new/web.yaml", "units/direct.yaml")
                .forEach(path ->
                        assertThat(shop.show("dev", path).contains("deletion")).isEqualTo(added.equals("delete")));
        assertThat(shop.damage("dev")).isEmpty();
    }

    @Test
    void aPartitionThatWasEmptiedByMistakeComesBackWithItsApprovers() {
        String good = shop.approve(
                        "second",
                        shop.applyTo("prod", "&partition=shop", SERVICE, stack("one", "blue"))
                                .proposed())
                .ok()
                .at("/landedRevision");
        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("apply?partition=shop&allowEmpty=true")
                                .proposed())
                .ok();
        assertThat(shop.in("prod").get("lineage/one/web").ok().at("/steps/0/commit/approvedBy/0"))
                .isEqualTo("second");

        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("rollback?reason=mistake&stack=one&to=" + good)
                                .proposed())
                .ok();

        assertThat(shop.git().files(shop.desired("prod"))).isEqualTo(shop.git().files(good));
    }

    @Test
    void aTeardownThatHasBegunIsNotTakenBackAndTheRefusalSuitsThePolicy(@TempDir Path folder) throws IOException {
        ScriptedWorld world = ScriptedWorld.in(folder);
        TestProject run = Service.shared().mirrored(world.allowed()).withShop();
        String good = run.apply(ScriptedWorld.thing("one")).committed().revision();
        run.run("dev", "converge", "clean");
        run.in("dev")
                .delete("units/one?uid=" + run.in("dev").get("units/one").at("/metadata/uid"))
                .committed();
        world.put("one.fail");
        run.run("dev", "converge", "failed");
        run.commit(Documents.policy("dev", "{requirePromotion: true}"));

        Reply refusal = run.refusal(
                422,
                () -> run.in("dev").post("rollback?reason=x&unit=one&to=" + good),
                "teardown has begun",
                "Promote");
        assertThat(refusal.text()).doesNotContainIgnoringCase("apply");
    }

    private String image(String stack) {
        return shop.show("dev", "materialized/" + stack + "/web/web.yaml")
                .replaceFirst("(?s).*/web:([^\"]+)\".*", "$1");
    }

    private Reply rollback(String to, String options) {
        return shop.in("dev").post("rollback?reason=bad+release&to=" + to + options);
    }
}
