package io.stackgate.workflow.run;

import static io.stackgate.testing.ScriptedWorld.chain;
import static io.stackgate.testing.ScriptedWorld.thing;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.project.settings.DataDirectory;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunTest {
    private ScriptedWorld world;
    private TestProject shop;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        world = ScriptedWorld.in(folder);
        shop = Service.shared().mirrored(world.allowed()).withShop();
    }

    @Test
    void convergeDeliversInOrderAndThenHasNothingToDo() throws IOException {
        shop.apply(chain()).committed();

        Reply run = shop.run("dev", "converge", "clean");

        assertThat(world.journal()).containsExactly("db", "app", "cron");
        assertThat(run.at("/progress/done"))
                .isEqualTo(run.at("/progress/total"))
                .isEqualTo("3");
        assertThat(shop.in("dev").get("units/s/app").at("/spec/terraform/variables/url"))
                .isEqualTo("http://db");
        Map<String, String> refs = shop.git().refs();
        assertThat(shop.run("dev", "converge", "clean").each("/units", "/address"))
                .isEmpty();
        assertThat(shop.git().refs()).isEqualTo(refs);
        assertThat(shop.damage("dev")).isEmpty();
    }

    @Test
    void reconcileDeliversWhatIsReadyAndPlanChangesNothing() throws IOException {
        shop.apply(chain()).committed();
        Map<String, String> refs = shop.git().refs();

        assertThat(shop.run("dev", "plan?unit=s/db", "clean").at("/units/0/reason"))
                .isEqualTo("Plan: 1 to change.");
        assertThat(shop.git().refs()).isEqualTo(refs);
        assertThat(world.journal()).isEmpty();

        shop.run("dev", "reconcile", "waiting");
        assertThat(world.journal()).containsExactly("db");
        assertThat(shop.state("dev", "s/app")).isEqualTo("READY");
    }

    @Test
    void independentUnitsRunSideBySide() throws IOException {
        shop.apply(thing("one"), thing("two")).committed();
        world.put("one.hang");
        world.put("two.hang");
        Reply run = shop.in("dev").post("converge").is(202);

        world.awaitStarted("one");
        world.awaitStarted("two");

        assertThat(look(run, 0).each("/units", "/outcome")).containsExactly("running", "running");
        world.remove("one.hang");
        world.remove("two.hang");
        assertThat(look(run, 60).at("/result")).isEqualTo("clean");
    }

    @Test
    void aFailureHoldsUpOnlyWhatNeedsItAndShowsInTheStatusUntilItIsOver() throws IOException {
        shop.apply(chain()).committed();
        shop.apply(thing("other")).committed();
        world.put("app.fail");

        Reply run = shop.run("dev", "converge", "failed");

        assertThat(world.journal()).containsExactlyInAnyOrder("db", "other");
        assertThat(shop.status("dev", "s/app").get("reason").stringValue()).contains("quota exceeded");
        assertThat(run.text() + shop.log(run) + shop.git().files(shop.git().head("stackgate/outcomes/dev")))
                .contains("quota exceeded")
                .doesNotContain(ScriptedWorld.SECRET);

        world.remove("app.fail");
        shop.run("dev", "converge", "clean");
        assertThat(shop.status("dev", "s/app").get("reason").stringValue()).doesNotContain("quota");
    }

    @Test
    void aProgramGetsOnlyTheVariablesOfItsEnvironment() throws IOException {
        shop.apply(thing("one")).committed();

        shop.run("dev", "reconcile", "clean");

        Map<String, String> seen = Files.readAllLines(world.folder().resolve("one.env")).stream()
                .map(line -> line.split("=", 2))
                .collect(toMap(pair -> pair[0], pair -> pair[1]));
        assertThat(seen).containsEntry("CLOUD_KEY", ScriptedWorld.SECRET);
        assertThat(seen.get("HOME")).isNotEqualTo(System.getenv("HOME"));
        assertThat(seen.keySet())
                .allMatch(
                        name -> name.matches(
                                "PATH|WORLD|CLOUD_KEY|HOME|TMPDIR|LANG|LC_ALL|TZ|PWD|SHLVL|_|XDG_\\w+|TF_IN_AUTOMATION|CHECKPOINT_DISABLE|STACKGATE_EFFECT"));
    }

    @Test
    void cancellingEndsTheWholeProcessTreeAndLeavesNoReceipt() throws IOException {
        shop.apply(thing("one")).committed();
        world.put("one.hang");
        Reply run = shop.in("dev").post("reconcile").is(202);
        ProcessHandle grandchild = world.awaitStarted("one");

        shop.in("dev").as("viewer").post("runs/" + run.at("/id") + "/cancel").refused(403);
        Reply cancelled =
                shop.in("dev").post("runs/" + run.at("/id") + "/cancel").ok();

        assertThat(cancelled.at("/state")).isEqualTo("cancelled");
        assertThat(ScriptedWorld.isRunning(grandchild)).isFalse();
        assertThat(shop.state("dev", "one")).isEqualTo("READY");
    }

    @Test
    void aRunWaitsForTheEarlierOnesAlsoWhenOneBetweenIsCancelled() throws IOException {
        shop.apply(thing("one"), thing("two")).committed();
        world.put("one.hang");
        shop.in("dev").post("reconcile?unit=one").is(202);
        world.awaitStarted("one");
        Reply between = shop.in("dev").post("reconcile?unit=two").is(202);
        Reply last = shop.in("dev").post("reconcile?unit=two").is(202);

        shop.in("dev").post("runs/" + between.at("/id") + "/cancel").ok();
        assertThat(look(last, 1).at("/state")).isEqualTo("queued");
        world.remove("one.hang");

        assertThat(look(last, 60).at("/result")).isEqualTo("clean");
        assertThat(world.journal()).containsExactly("one", "two");
    }

    @Test
    void aRunThatCannotBeRecordedHoldsUpNoLaterOne() throws IOException {
        shop.apply(thing("one")).committed();
        Path inTheWay = Scratch.write(shop.service().bean(DataDirectory.class).resolve("runs/" + shop.name()), "");
        shop.in("dev").post("converge").refused(503, "disk");
        Files.delete(inTheWay);

        shop.run("dev", "converge", "clean");

        assertThat(world.journal()).containsExactly("one");
    }

    @Test
    void aUnitThatTakesTooLongFails() throws IOException {
        TestProject hasty = Service.shared()
                .mirrored(Allowed.NOTHING.in("dev", world.settings(Duration.ofSeconds(2), false, null)))
                .withShop();
        hasty.apply(thing("one")).committed();
        world.put("one.hang");

        assertThat(hasty.run("dev", "reconcile", "failed").at("/units/0/reason"))
                .containsPattern("terraform .*(time|within)");
        assertThat(world.journal()).isEmpty();
    }

    @Test
    void theTimeoutAlsoEndsWhatIsNoProgram() throws IOException {
        TestProject hasty = Service.shared()
                .mirrored(Allowed.NOTHING.in("dev", world.settings(Duration.ofSeconds(3), false, null)))
                .withShop();
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Files.writeString(
                    world.folder().resolve("bin/terraform"),
                    "#!/bin/sh\necho '{\"url\": {\"value\": \"http://127.0.0.1:" + silent.getLocalPort() + "\"}}'\n");
            hasty.apply(Documents.unit(
                            "Terraform",
                            "one",
                            "{source: {path: infra}, terraform: {checks: [{type: http, urlOutput: url}]}}"))
                    .committed();

            assertThat(hasty.run("dev", "reconcile", "failed").at("/units/0/reason"))
                    .contains("Its time was up");
        }
    }

    @Test
    void noDriverRunsWhereItHasNotBeenAllowed() throws IOException {
        shop.applyTo("staging", "", thing("one")).committed();

        assertThat(shop.run("staging", "converge", "failed").at("/units/0/reason"))
                .contains(".environments.staging.drivers");
        assertThat(world.journal()).isEmpty();
    }

    @Test
    void aTeamRunsItsOwnPartitionOnly() throws IOException {
        shop.applyTo("dev", "&partition=shop", thing("ours")).committed();
        shop.applyTo("dev", "&partition=billing", thing("theirs")).committed();
        Client team = shop.in("dev").as("shop-team");

        Stream.of("converge", "converge?unit=theirs", "verify?partition=billing")
                .forEach(request -> team.post(request).refused(403));
        shop.in("dev").post("converge?unit=nothing").refused(404, "nothing");

        assertThat(team.post("converge?partition=shop&wait=60").ok().at("/result"))
                .isEqualTo("clean");
        assertThat(world.journal()).containsExactly("ours");
    }

    @Test
    void driftIsShownByAnotherInstanceTooAndConvergeRepairsIt() throws IOException {
        shop.apply(thing("one")).committed();
        shop.run("dev", "converge", "clean");
        assertThat(shop.run("dev", "verify", "clean").at("/units/0/outcome")).isEqualTo("in-sync");
        world.remove("one");

        shop.run("dev", "verify", "drifted");

        TestProject restarted = Service.shared()
                .mirrored(
                        shop.git(), world.allowed().forRemote(shop.git().path().toString()));
        assertThat(restarted.status("dev", "one").at("/lastOutcome/type").stringValue())
                .isEqualTo("drifted");
        restarted.run("dev", "converge", "clean");
        assertThat(world.journal()).containsExactly("one", "one");
        assertThat(shop.status("dev", "one").hasNonNull("lastOutcome")).isFalse();
    }

    @Test
    void pastTheQueuesRoomARunIsRefusedWithATimeToComeBack() throws IOException {
        shop.apply(thing("one")).committed();
        world.put("one.hang");
        List<String> ids = Stream.generate(
                        () -> shop.in("dev").post("converge").is(202).at("/id"))
                .limit(17)
                .toList();

        assertThat(shop.in("dev")
                        .post("converge")
                        .refused(503, "16 Runs are waiting")
                        .header("Retry-After"))
                .isEqualTo("5");

        world.remove("one.hang");
        assertThat(shop.in("dev").get("runs/" + ids.get(16) + "?wait=280").at("/result"))
                .isEqualTo("clean");
    }

    @Test
    void theLogCanBeFollowedFromAnOffset() {
        shop.apply(thing("one")).committed();
        Reply run = shop.run("dev", "reconcile", "clean");

        assertThat(shop.log(run))
                .contains("[one] $ terraform apply")
                .endsWith(shop.in("dev")
                        .get("runs/" + run.at("/id") + "/log?offset=40")
                        .ok()
                        .text());
    }

    @Test
    void theListFollowsARunToItsEndAndLeavesOutItsUnits() throws IOException {
        shop.apply(thing("one")).committed();
        world.put("one.hang");
        Reply run = shop.in("dev").post("reconcile").is(202);
        world.awaitStarted("one");
        assertThat(shop.in("dev").get("runs").each("/items", "/state")).containsExactly("running");

        world.remove("one.hang");
        look(run, 60);

        Reply list = shop.in("dev").get("runs");
        assertThat(list.each("/items", "/id")).containsExactly(run.at("/id"));
        assertThat(list.each("/items", "/result")).containsExactly("clean");
        assertThat(list.each("/items", "/progress/done")).containsExactly("1");
        assertThat(list.json().at("/items/0").has("units")).isFalse();
    }

    @Test
    void aUnitThatAnotherInstanceDeliversMeanwhileIsNotDeliveredAgain() throws IOException {
        List<String> first = List.of("a", "b", "c", "d");
        shop.apply(Stream.concat(first.stream(), Stream.of("last"))
                        .map(ScriptedWorld::thing)
                        .toArray(String[]::new))
                .committed();
        for (String name : first) {
            world.put(name + ".hang");
        }
        Reply run = shop.in("dev").post("reconcile").is(202);
        world.awaitStarted("d");
        shop.report("dev", "last", "by another").committed();

        for (String name : first) {
            world.remove(name + ".hang");
        }

        assertThat(look(run, 60).at("/result")).isEqualTo("clean");
        assertThat(world.journal()).containsExactlyInAnyOrderElementsOf(first);
    }

    @Test
    void aVerificationNeitherHidesAFailureNorFailsUnseen() throws IOException {
        shop.apply(thing("one"), thing("two")).committed();
        world.put("one.fail");
        shop.run("dev", "converge", "failed");
        shop.run("dev", "verify", "drifted");
        assertThat(shop.status("dev", "one").get("reason").stringValue()).contains("quota exceeded");

        Files.writeString(world.folder().resolve("bin/terraform"), "#!/bin/sh\necho expired >&2; exit 1\n");
        shop.run("dev", "verify?unit=two", "failed");

        assertThat(shop.status("dev", "two").get("reason").stringValue()).contains("check for drift failed", "expired");
        assertThat(shop.run("dev", "converge?unit=two", "clean").at("/units/0/outcome"))
                .isEqualTo("clean");
    }

    private Reply look(Reply run, int wait) {
        return shop.in("dev").get("runs/" + run.at("/id") + "?wait=" + wait).ok();
    }
}
