package io.stackgate.workflow.write.proof;

import static io.stackgate.testing.Documents.terraform;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What was proven stays promotable, and what has failed or drifted is not proven. */
class EarlierEvidenceTest {
    private static final String FOLLOWER = terraform("app", "{v: {fromPromotion: {}}}");

    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void anEarlierRevisionComesWithTheEvidenceThatItHad() {
        String first = prove("1.1");
        String evidence = shop.git().head("gitopsctr/observed/dev");
        String never = shop.apply(terraform("app", "{v: '1.2'}")).committed().revision();
        prove("1.3");

        shop.refusal(409, () -> promote("&sourceDesiredRevision=" + never), "Unit app");
        shop.refusal(
                409,
                () -> promote("&sourceDesiredRevision=" + first + "&sourceObservedRevision=gitopsctr/observed/dev"),
                "Unit app");
        shop.refusal(422, () -> promote("&sourceObservedRevision=main"), "not in the history");
        promote("&sourceDesiredRevision=" + first).committed();

        assertThat(shop.show("staging", "units/app.yaml")).contains("1.1");
        assertThat(shop.show("staging", "promotion.yaml")).contains(evidence);
    }

    @Test
    void aChangeWithAPinnedSourceIsRefreshedAfterThatHasMovedOn() {
        Reply change = shop.promote("dev", "prod", "&sourceDesiredRevision=" + prove("1.1"), FOLLOWER)
                .proposed();
        prove("1.2");

        assertThat(shop.refresh(change).ok().at("/state")).isEqualTo("open");
    }

    @Test
    void aDriftedUnitIsNotProvenAndStaysSoIfItWasLeftThatWay(@TempDir Path folder) throws IOException {
        ScriptedWorld world = ScriptedWorld.in(folder);
        TestProject run = Service.shared().mirrored(world.allowed()).withShop();
        String one = ScriptedWorld.thing("one");
        String revision = run.apply(one).committed().revision();
        run.run("dev", "converge", "clean");
        run.promote("dev", "staging", "&dryRun=true", one).ok();
        world.remove("one");
        run.run("dev", "verify", "drifted");
        run.refusal(409, () -> run.promote("dev", "staging", "", one), "Unit one", "drifted");
        run.run("dev", "converge", "clean");
        run.promote("dev", "staging", "&dryRun=true", one).ok();

        world.remove("one");
        run.run("dev", "verify", "drifted");
        run.commit("infra/more.tf", "# more\n");
        run.apply(one).committed();
        run.run("dev", "converge", "clean");

        run.refusal(409, () -> run.promote("dev", "staging", "&sourceDesiredRevision=" + revision, one), "drifted");
    }

    private String prove(String version) {
        String revision = shop.apply(terraform("app", "{v: '" + version + "'}"))
                .committed()
                .revision();
        shop.report("dev", "app", version).committed();
        return revision;
    }

    private Reply promote(String options) {
        return shop.promote("dev", "staging", options, FOLLOWER);
    }
}
