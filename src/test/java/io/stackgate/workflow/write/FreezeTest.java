package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.terraform;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.HostedRepository;
import io.stackgate.project.PushRules;
import io.stackgate.project.roles.Caller;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.MovableClock;
import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import io.stackgate.workflow.automation.ProjectPoller;
import java.io.IOException;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each test starts early on a Saturday, in an environment that it freezes for the weekend. */
class FreezeTest {
    private static final String WEEKEND = "freezes: [{cron: '0 0 * * SAT', duration: 2d, reason: weekend}]";

    private final TestProject shop = Service.shared().mirrored().withShop();
    private final MovableClock clock = shop.service().clock();

    @BeforeEach
    void goToSaturday() {
        clock.advanceTo(DayOfWeek.SATURDAY);
    }

    @AfterEach
    void resetClock() {
        clock.reset();
    }

    @Test
    void everyDirectWriteIsRefusedWithTheReasonAndTheNextOpening() {
        String first =
                shop.applyTo("staging", "", plain("web", "blue")).committed().revision();
        shop.applyTo("staging", "", plain("web", "green")).committed();
        shop.apply(plain("web", "blue")).committed();
        shop.commit(ThreePlanes.files("shop"));
        shop.commit(
                "fleets/edge.yaml",
                ThreePlanes.fleet("edge", "[{name: lab}, {name: staging}]", "[{stack: platform, clusters: ['*']}]"));
        freeze(shop, "staging", "");
        String monday = clock.instant()
                .truncatedTo(ChronoUnit.DAYS)
                .plus(Duration.ofDays(2))
                .toString();

        Stream.<Supplier<Reply>>of(
                        () -> shop.applyTo("staging", "", plain("web", "blue")),
                        () -> shop.promote("dev", "staging", "", plain("web", "blue")),
                        () -> shop.in("staging").post("rollback?reason=bad&to=" + first),
                        () -> shop.in("staging").delete("units/web?uid=" + uid(shop, "staging", "web")),
                        () -> shop.api().post("compositions/upload?file=platform&environment=staging"),
                        () -> shop.api().post("fleets/up?file=fleets/edge.yaml"))
                .map(write -> shop.refusal(409, write, "weekend", monday))
                .forEach(refusal -> assertThat(List.of(refusal.at("/code"), refusal.at("/opensAt")))
                        .containsExactly("frozen", monday));
        assertThat(shop.applyTo("staging", "&dryRun=true", plain("web", "blue"))
                        .ok()
                        .at("/warnings/0"))
                .contains("weekend");
        shop.applyTo("staging", "", plain("web", "green")).unchanged();
        clock.advanceTo(DayOfWeek.MONDAY);
        shop.applyTo("staging", "", plain("web", "blue")).committed();
    }

    @Test
    void onlyAnAdminOverridesAndTheReasonIsRecorded() {
        shop.commit(ThreePlanes.files("shop"));
        shop.commit(
                "fleets/edge.yaml",
                ThreePlanes.fleet("edge", "[{name: staging}]", "[{stack: platform, clusters: ['*']}]"));
        freeze(shop, "dev", "");
        freeze(shop, "staging", "");
        shop.refusal(403, () -> shop.applyTo("dev", "&overrideFreeze=mine", plain("web", "blue")), "admin");
        shop.refusal(400, () -> override("dev", "+", plain("web", "blue")), "needs a reason");

        override("dev", Client.escape("outage\nRequested-By: local:other"), plain("web", "blue"))
                .committed();
        assertThat(lastTrailer("dev", "Freeze-Override")).isEqualTo("outage Requested-By: local:other");
        assertThat(lastTrailer("dev", "Requested-By")).isEqualTo("local:admin");

        shop.api()
                .as("admin")
                .post("compositions/upload?file=platform&environment=dev&overrideFreeze=upload")
                .committed();
        assertThat(lastTrailer("dev", "Freeze-Override")).isEqualTo("upload");
        shop.api()
                .as("admin")
                .post("fleets/up?file=fleets/edge.yaml&overrideFreeze=fleet")
                .committed();
        assertThat(lastTrailer("staging", "Freeze-Override")).isEqualTo("fleet");
    }

    @Test
    void aRollbackPassesWhereThePolicySaysSo() {
        String first = shop.apply(plain("web", "blue")).committed().revision();
        shop.apply(plain("web", "green")).committed();
        freeze(shop, "dev", ", rollback: {duringFreeze: true}");
        shop.in("dev").post("stop?reason=incident").ok();

        shop.in("dev").post("rollback?reason=bad&to=" + first).committed();

        shop.refusal(409, () -> shop.apply(plain("web", "green")), "incident", "weekend");
    }

    @Test
    void soDoesAReviewedRollback() {
        String first = shop.approve(
                        "first", shop.applyTo("prod", "", plain("web", "blue")).proposed())
                .at("/landedRevision");
        shop.approve("first", shop.applyTo("prod", "", plain("web", "green")).proposed())
                .ok();
        freeze(shop, "prod", ", rollback: {approvals: 0}");
        Reply rollback = shop.in("prod").post("rollback?reason=bad&to=" + first).proposed();

        freeze(shop, "prod", ", rollback: {approvals: 0, duringFreeze: true}");
        shop.poll();
        assertThat(shop.change(rollback).at("/state")).isEqualTo("landed");
    }

    @Test
    void anApprovedChangeWaitsAndLandsByItself() {
        freeze(shop, "prod", "");
        Reply change = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        assertThat(change.at("/warnings/0")).contains("weekend");

        Reply approved = shop.approve("first", change).ok();
        assertThat(approved.at("/state")).isEqualTo("open");
        assertThat(approved.each("/blockedBy", ""))
                .singleElement()
                .asString()
                .contains("prod is frozen until", "weekend");

        clock.advanceTo(DayOfWeek.MONDAY);
        shop.poll();
        assertThat(shop.desired("prod")).isEqualTo(change.revision());
    }

    @Test
    void aChangeThatNeedsNoApprovalWaitsToo() {
        freeze(shop, "prod", ", approvals: [{required: 0}]");
        Reply change = shop.applyTo("prod", "", plain("web", "blue")).proposed();

        assertThat(override("prod", "outage", plain("web", "blue")).committed().at("/change"))
                .isEqualTo(change.at("/change"));
        assertThat(lastTrailer("prod", "Freeze-Override")).isEqualTo("outage");
    }

    @Test
    void anOverrideDoesNotReplaceApprovalsNorOutliveWhatItWasGivenFor() {
        freeze(shop, "prod", "");
        Reply reviewed = override("prod", "outage", plain("one", "blue")).proposed();
        Reply stopped = override("prod", "outage", plain("two", "blue")).proposed();
        Reply late = override("prod", "outage", plain("three", "blue")).proposed();
        Reply altered = override("prod", "outage", plain("four", "green")).proposed();
        assertThat(shop.approve("first", reviewed).at("/state")).isEqualTo("landed");
        assertThat(lastTrailer("prod", "Freeze-Override-By")).isEqualTo("local:admin");

        shop.commit("green/web.yaml", Documents.deployment("web", "other", 1));
        shop.api().post("changes/" + altered.at("/change") + "/refresh").ok();
        assertThat(shop.change(altered).text()).contains("is frozen").doesNotContain("outage");

        shop.in("prod").post("stop?reason=incident").ok();
        assertThat(shop.approve("first", stopped).each("/blockedBy", ""))
                .singleElement()
                .asString()
                .contains("incident");
        shop.in("prod").post("resume").ok();
        assertThat(shop.paths("prod")).contains("units/two.yaml");

        clock.advanceTo(DayOfWeek.SATURDAY);
        assertThat(shop.approve("first", late).at("/blockedBy/0")).contains("weekend");
    }

    @Test
    void anAdminLetsAWaitingChangeThrough() {
        freeze(shop, "prod", "");
        Reply one = shop.applyTo("prod", "", plain("one", "blue")).proposed();
        Reply two = shop.applyTo("prod", "", plain("two", "blue")).proposed();
        shop.approve("first", one).ok();
        String override = "changes/1/override-freeze?reason=outage&revision=";
        String approve = "changes/2/approve?overrideFreeze=audit&revision=" + two.revision();
        shop.refusal(403, () -> shop.api().post(override + one.revision()), "admin");
        shop.refusal(403, () -> shop.api().as("first").post(approve), "admin");
        shop.refusal(409, () -> shop.api().as("admin").post(override + two.revision()), "that you saw");

        Reply landed = shop.api().as("admin").post(override + one.revision()).ok();
        assertThat(List.of(landed.at("/state"), landed.at("/freezeOverride/reason")))
                .containsExactly("landed", "outage");
        assertThat(shop.api().as("admin").post(approve).at("/state")).isEqualTo("landed");
        assertThat(lastTrailer("prod", "Freeze-Override")).isEqualTo("audit");
    }

    @Test
    void aMergeOnTheGitHostInAFreezeIsABypass() {
        freeze(shop, "prod", "");
        Reply change = shop.applyTo("prod", "", plain("web", "blue")).proposed();
        shop.approve("first", change).ok();

        shop.git().set("refs/heads/gitopsctr/desired/prod", change.revision());

        assertThat(shop.change(change).at("/state")).isEqualTo("bypassed");
    }

    @Test
    void notEvenAnAdminPushesPastAFreeze() {
        TestProject hosted = Service.shared().hosted().withShop();
        freeze(hosted, "dev", "");
        PushRules rules = new PushRules(hosted.project().latest(), Caller.SERVICE, clock.instant());

        assertThat(Stream.of("gitopsctr/desired/dev", "gitopsctr/desired/prod", "gitopsctr/observed/dev", "main")
                        .filter(branch -> rules.objection(new HostedRepository.Push(
                                        "refs/heads/" + branch, Optional.empty(), Optional.empty(), true))
                                .isPresent()))
                .containsExactly("gitopsctr/desired/dev");
    }

    @Test
    void receiptsAreTakenAndWhatFollowsFromThemWaits() {
        shop.apply(Pipelines.PAIR, Pipelines.pair("a", 1), terraform("lone", "{}"))
                .committed();
        freeze(shop, "dev", "");
        String head = shop.desired("dev");

        assertThat(shop.report("dev", "a/db", "one").committed().at("/warnings/0"))
                .contains("reprojected later", "weekend");
        shop.report("dev", "lone", "one").committed();
        shop.refusal(409, () -> shop.in("dev").post("reproject"), "weekend");
        shop.service().bean(ProjectPoller.class).poll(shop.project());
        assertThat(shop.desired("dev")).isEqualTo(head);

        clock.advanceTo(DayOfWeek.MONDAY);
        shop.service().bean(ProjectPoller.class).poll(shop.project());
        assertThat(shop.state("dev", "a/app")).isEqualTo("READY");
    }

    @Test
    void aRestartDoesNotLoseTheReceiptsOfAFreeze() {
        shop.apply(Pipelines.PAIR, Pipelines.pair("a", 1), terraform("lone", "{}"))
                .committed();
        freeze(shop, "dev", "");
        shop.report("dev", "a/db", "one").committed();
        shop.report("dev", "lone", "one").committed();
        clock.advanceTo(DayOfWeek.MONDAY);

        TestProject restarted =
                shop.service().mirrored(shop.git(), shop.project().settings());
        shop.service().bean(ProjectPoller.class).poll(restarted.project());
        shop.service().bean(ProjectPoller.class).poll(restarted.project());

        assertThat(restarted.state("dev", "a/app")).isEqualTo("READY");
    }

    @Test
    void aTeardownIsRecordedAndItsDeletionIsFinishedAfterwards(@TempDir Path folder) throws IOException {
        ScriptedWorld world = ScriptedWorld.in(folder);
        TestProject driven = Service.shared().mirrored(world.allowed()).withShop();
        driven.apply(ScriptedWorld.thing("one"), ScriptedWorld.thing("two")).committed();
        Stream.of("one", "two")
                .forEach(name -> driven.in("dev")
                        .delete("units/" + name + "?uid=" + uid(driven, "dev", name))
                        .committed());
        freeze(driven, "dev", "");
        String byHand = "finalize?reason=gone&unit=two&uid=" + uid(driven, "dev", "two");
        driven.refusal(409, () -> driven.in("dev").as("admin").post(byHand), "weekend");
        driven.in("dev").as("admin").post(byHand + "&overrideFreeze=audit").ok();

        driven.run("dev", "converge");
        assertThat(world.journal()).containsExactly("-one");
        assertThat(driven.paths("dev")).contains("units/one.yaml").doesNotContain("units/two.yaml");

        clock.advanceTo(DayOfWeek.MONDAY);
        driven.service().bean(ProjectPoller.class).poll(driven.project());
        assertThat(driven.paths("dev")).doesNotContain("units/one.yaml");
    }

    @Test
    void aStopNeedsTheWholeEnvironmentAndCannotBePushedAway() {
        Stream.of("viewer", "first", "shop-team", "runner")
                .forEach(user -> shop.refusal(403, () -> shop.in("dev").as(user).post("stop?reason=x")));
        shop.refusal(400, () -> shop.in("dev").post("stop?reason=+"), "reason");
        shop.refusal(404, () -> shop.in("nowhere").post("stop?reason=x"));
        assertThat(shop.in("dev").post("resume").ok().each("/blockedBy", "")).isEmpty();
        assertThat(shop.git().branches("stackgate/")).isEmpty();

        assertThat(shop.in("dev").post("stop?reason=incident").ok().at("/stop/by/name"))
                .isEqualTo("author");
        shop.commit("stackgate/controls/dev", Map.of("controls.json", BareRepository.GONE));
        shop.refusal(403, () -> shop.in("dev").as("shop-team").post("resume"));
        shop.refusal(409, () -> shop.apply(plain("web", "blue")), "stopped by author", "incident");
        assertThat(shop.in("dev").with("Accept", "text/plain").get("controls").text())
                .startsWith("dev was stopped");
        shop.applyTo("staging", "", plain("web", "blue")).committed();

        shop.in("dev").post("resume?reason=over").ok();
        shop.apply(plain("web", "blue")).committed();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            freezes: [{cron: '0 0 16 * * FRI', duration: 1h}]                   | five fields
            freezes: [{cron: '0 25 * * *', duration: 1h}]                       | no cron expression
            freezes: [{cron: '0 0 * * FRI#x', duration: 1h}]                    | no cron expression
            freezes: [{cron: '*/0 0 * * *', duration: 1h}]                      | no cron expression
            freezes: [{cron: '0 0 30 2 *', duration: 1h}]                       | never comes
            freezes: [{cron: '0 0 1 * MON', duration: 1h}]                      | not both
            freezes: [{cron: '0 0 * * *', duration: 0m}]                        | no length
            freezes: [{cron: '0 0 * * *', duration: 99999999d}]                 | limit
            freezes: [{cron: '0 0 * * *', duration: 1h, timeZone: Europe/Berln}] | Did you mean 'Europe/Berlin'
            soak: half an hour                                                  | such as 45s
            soak: ''                                                            | such as 45s
            autoPromotions: [{from: dev, files: []}]                            | name a file
            """)
    void aFaultyPolicyClosesItsEnvironmentAndSaysWhere(String field, String cure) {
        shop.commit(policy("dev", "{" + field + "}"));
        shop.apply(plain("web", "blue")).refused(422, "dev/policy.yaml", cure);
    }

    private static void freeze(TestProject project, String environment, String more) {
        project.commit(policy(environment, "{" + WEEKEND + more + "}"));
    }

    private Reply override(String environment, String reason, String document) {
        return shop.in(environment).as("admin").post("apply?sourceRevision=main&overrideFreeze=" + reason, document);
    }

    private String lastTrailer(String environment, String name) {
        return shop.in(environment).get("history").ok().at("/items/0/trailers/" + name);
    }

    private static String uid(TestProject project, String environment, String unit) {
        return project.in(environment).get("units/" + unit).ok().at("/metadata/uid");
    }
}
