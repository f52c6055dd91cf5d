package io.stackgate.change;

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
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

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
    void oneStackGoesBackUnlessItsTemplateHasMovedUnderOthers() {
        String good = shop.apply(SERVICE, stack("one", "blue"), stack("two", "blue"))
                .committed()
                .revision();
        shop.apply(stack("one", "green"), stack("two", "green")).committed();

        assertThat(rollback(good, "&stack=one").committed().each("/resources", "/name"))
                .containsExactly("one", "one/web");
        assertThat(shop.show("dev", "materialized/one/web/web.yaml")).contains(":1.4");

        shop.commit("blue/web.yaml", deployment("web", "2.0", 1));
        shop.apply(SERVICE).committed();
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
    void whatIsDeletingStaysSoAndWhatIsDeletedIsNotRevived() {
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

        shop.refusal(422, () -> rollback(good, "&unit=going"), "being deleted");
        shop.refusal(422, () -> rollback(good, "&unit=gone"), "never brings back");
        Reply whole = rollback(good, "").committed();

        assertThat(whole.each("/resources", "/name")).containsExactly("web");
        assertThat(whole.each("/warnings", "")).hasSize(2);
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

    private Reply rollback(String to, String options) {
        return shop.in("dev").post("rollback?reason=bad+release&to=" + to + options);
    }
}
