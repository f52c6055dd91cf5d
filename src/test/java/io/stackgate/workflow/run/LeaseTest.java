package io.stackgate.workflow.run;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.ScriptedWorld.thing;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.process.TaggedProcesses;
import io.stackgate.outside.process.Workspace;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Reply;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaseTest {
    private static final String LEASES = "gitopsctr/leases";
    private static final String LEASE = ".gitopsctr/effect-leases/units/one.json";

    private ScriptedWorld world;
    private TestProject shop;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        world = ScriptedWorld.in(folder);
        shop = Service.shared().mirrored(world.allowed()).withShop();
        shop.commit(
                "gitopsctr.yaml", core("Project", "shop", "{effectLease: {store: {branch: {ref: " + LEASES + "}}}}"));
        shop.apply(thing("one")).committed();
    }

    @Test
    void whileAnEffectRunsItsUnitNeitherChangesNorIsTakenByAnotherReplica() throws IOException {
        world.put("one.hang");
        Reply run = shop.in("dev").post("converge").is(202);
        world.awaitStarted("one");
        TestProject replica = Service.shared()
                .mirrored(
                        shop.git(), world.allowed().forRemote(shop.git().path().toString()));

        shop.refusal(409, () -> shop.apply(terraform("one", "{name: one, size: 2}")), "being reconciled");
        shop.apply(thing("two")).committed();
        replica.run("dev", "reconcile?unit=one", "waiting");
        String token = shop.in("dev").get("leases").at("/items/0/token");
        shop.refusal(409, () -> recover("admin", token), "Cancel");

        world.remove("one.hang");
        shop.in("dev").get("runs/" + run.at("/id") + "?wait=60").ok();
        assertThat(world.journal()).containsOnlyOnce("one");
        assertThat(shop.git().files(shop.git().head(LEASES))).doesNotContainKey(LEASE);
    }

    @Test
    void autoConvergeTakesALeaseByItselfWhichRefusesNoWrite() throws IOException {
        Allowed automatic = Allowed.NOTHING.in("dev", world.settings(Duration.ofMinutes(2), true, null));
        TestProject plain = Service.shared().mirrored(automatic).withShop();
        world.put("solo.hang");
        plain.apply(thing("solo")).committed();
        Reply run = plain.in("dev").post("converge").is(202);
        world.awaitStarted("solo");

        Service.shared()
                .mirrored(
                        plain.git(),
                        world.allowed().forRemote(plain.git().path().toString()))
                .run("dev", "converge", "waiting");
        plain.apply(terraform("solo", "{name: solo, size: 2}")).committed();

        world.remove("solo.hang");
        plain.in("dev").get("runs/" + run.at("/id") + "?wait=60").ok();
        assertThat(world.journal()).containsOnlyOnce("solo");
    }

    @Test
    void anAttemptIsInGitBeforeItsEffectHasEnded() throws IOException {
        TestProject plain = Service.shared().mirrored(world.allowed()).withShop();
        String good = plain.apply(thing("first")).committed().revision();
        plain.run("dev", "converge", "clean");
        world.put("second.hang");
        plain.apply(terraform("first", "{name: second}")).committed();
        Reply run = plain.in("dev").post("converge").is(202);
        world.awaitStarted("second");

        // A replica sees what would be there after a crash.
        TestProject replica = Service.shared()
                .mirrored(
                        plain.git(),
                        world.allowed().forRemote(plain.git().path().toString()));
        replica.in("dev").post("rollback?reason=hangs&to=" + good).committed();

        assertThat(replica.state("dev", "first")).isEqualTo("READY");
        plain.in("dev").post("runs/" + run.at("/id") + "/cancel").ok();
    }

    @Test
    void aReceiptDoesNotEraseWhatAnotherReplicaHasAttemptedMeanwhile() throws IOException {
        TestProject plain = Service.shared().mirrored(world.allowed()).withShop();
        TestProject replica = Service.shared()
                .mirrored(
                        plain.git(),
                        world.allowed().forRemote(plain.git().path().toString()));
        world.put("slow.hang");
        world.put("bad.fail");
        String good = plain.apply(terraform("one", "{name: slow}")).committed().revision();
        Reply run = plain.in("dev").post("reconcile").is(202);
        world.awaitStarted("slow");
        replica.apply(terraform("one", "{name: bad}")).committed();
        replica.run("dev", "reconcile", "failed");
        world.remove("slow.hang");
        plain.in("dev").get("runs/" + run.at("/id") + "?wait=60").ok();

        plain.in("dev").post("rollback?reason=failed&to=" + good).committed();

        assertThat(plain.state("dev", "one")).isEqualTo("READY");
    }

    @Test
    void aFailedEffectReleasesItsLease() throws IOException {
        world.put("one.fail");

        shop.run("dev", "converge", "failed");

        assertThat(shop.in("dev").get("leases").each("/items", "/unit")).isEmpty();
    }

    @Test
    void aLeaseThatThisInstanceLeftBehindIsFreed() throws IOException {
        shop.commit(LEASES, Map.of(LEASE, leaseOfAnEndedRun()));

        shop.run("dev", "converge", "clean");

        assertThat(world.journal()).containsExactly("one");
    }

    @Test
    void aLeaseAndItsFilesStayWhileAnOrphanOfItsEffectLives() throws IOException, InterruptedException {
        shop.commit(LEASES, Map.of(LEASE, leaseOfAnEndedRun()));
        String token = shop.in("dev").get("leases").at("/items/0/token");
        Path files = Workspace.create(LeaseKeeper.labelOf(token)).root();
        ProcessBuilder orphaned = new ProcessBuilder("sleep", "120");
        orphaned.environment().put(TaggedProcesses.VARIABLE, token);
        Process orphan = orphaned.start();

        shop.run("dev", "converge", "waiting");
        shop.refusal(409, () -> recover("admin", token), "process " + orphan.pid());
        assertThat(files).exists();

        orphan.destroyForcibly().waitFor();
        shop.run("dev", "converge", "clean");
        assertThat(files).doesNotExist();
    }

    @Test
    void anotherOwnersLeaseStaysUntilAnAdminNamesItsToken() throws IOException {
        shop.commit(LEASES, Map.of(LEASE, leaseOfAnEndedRun().replaceFirst("(\"owner\": ?\")", "$1other-")));
        shop.run("dev", "converge", "waiting");
        String token = shop.in("dev").get("leases").at("/items/0/token");

        shop.refusal(403, () -> recover("author", token));
        shop.refusal(409, () -> recover("admin", "guessed"), "another token");
        recover("admin", token).ok();

        shop.run("dev", "converge", "clean");
    }

    private String leaseOfAnEndedRun() throws IOException {
        world.put("one.fail");
        shop.run("dev", "converge", "failed");
        world.remove("one.fail");
        return shop.git().show(shop.git().parents(shop.git().head(LEASES)).get(0), LEASE);
    }

    private Reply recover(String user, String token) {
        return shop.in("dev").as(user).post("recover-lease?unit=one&reason=stopped&token=" + token);
    }
}
