package io.stackgate.server.metrics;

import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.ScriptedWorld.thing;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.search.RequiredSearch;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetricsTest {
    private final Service service = Service.shared();
    private final MeterRegistry registry = service.bean(MeterRegistry.class);
    private TestProject shop;

    @Test
    void operationsAreCountedByOutcomeAndCallersChooseNoLabel() {
        shop = service.mirrored().withShop();
        shop.apply(plain("web", "blue")).committed();
        shop.apply(plain("web", "blue")).unchanged();
        shop.applyTo("made-up", "", plain("web", "blue")).refused(404);
        shop.in("made-up").post("converge").refused(404);
        shop.approve("first", shop.applyTo("prod", "", plain("web", "blue")).proposed())
                .ok();

        for (String outcome : List.of("committed", "unchanged", "refused", "proposed")) {
            assertThat(count("operations", "operation", "apply", "outcome", outcome))
                    .as(outcome)
                    .isOne();
        }
        assertThat(count("operations", "operation", "approve", "outcome", "landed"))
                .isOne();
        assertThat(meter("operation.duration", "operation", "apply").timer().count())
                .isEqualTo(4);
        assertThat(count("git.calls", "call", "push", "outcome", "succeeded")).isGreaterThanOrEqualTo(3);
        assertThat(service.as("viewer").get("/actuator/prometheus").ok().text()).doesNotContain("made-up");
    }

    @Test
    void anOverrideIsCountedUnderItsOwnName() {
        shop = service.mirrored().withShop();
        shop.in("prod").post("stop?reason=incident").ok();
        Reply change = shop.applyTo("prod", "", plain("web", "blue")).proposed();

        shop.api()
                .as("admin")
                .post("changes/1/override-freeze?reason=fix&revision=" + change.revision())
                .ok();

        assertThat(count("operations", "operation", "override-freeze", "outcome", "open"))
                .isOne();
    }

    @Test
    void releasesTheirChecksAndEachWayOfArrivingAreCountedByApp() {
        shop = service.mirrored().withShop();
        Apps apps = new Apps(shop);
        shop.commit(Apps.plain("web", "environments: {dev: {checks: [{name: e2e, reported: {}}]}, staging: {}}"));
        apps.deploy("dev", "release=" + apps.next("web", "2")).committed();
        apps.report("dev", "web", "e2e", "1", true).ok();
        apps.deploy("dev", "release=" + apps.next("web", "3")).committed();
        apps.report("dev", "web", "e2e", "2", false).ok();
        apps.deploy("staging", "release=web/2&allowUnproven=urgent").committed();
        shop.in("dev").post("rollback?app=web&reason=broken").committed();

        Awaitility.await().ignoreExceptions().untilAsserted(() -> {
            assertThat(count("app.releases", "app", "web")).isEqualTo(2);
            assertThat(Stream.of("passed", "failed").map(result -> count("app.checks", "result", result)))
                    .containsExactly(1.0, 1.0);
            assertThat(Stream.of("deploy", "hotfix", "rollback").map(how -> count("app.deployments", "how", how)))
                    .containsExactly(2.0, 1.0, 1.0);
        });
    }

    @Test
    void aRenderIsCountedAsCachedTheSecondTime() {
        shop = service.mirrored().withShop();
        shop.commit("own/map.yaml", Documents.configMap(shop.name()));
        double rendered = renders("rendered");
        double cached = renders("cached");

        shop.apply(plain("web", "own")).committed();
        shop.applyTo("staging", "", plain("web", "own")).committed();

        assertThat(renders("rendered")).isEqualTo(rendered + 1);
        assertThat(renders("cached")).isEqualTo(cached + 1);
    }

    @Test
    void theCensusFollowsUnitsAndChanges(@TempDir Path folder) throws IOException {
        ScriptedWorld world = ScriptedWorld.in(folder);
        shop = service.mirrored(world.allowed()).withShop();
        shop.apply(thing("one"), thing("two"), thing("three")).committed();
        world.put("one.fail");
        shop.run("dev", "converge", "failed");
        world.remove("two");
        shop.run("dev", "verify?unit=two", "drifted");
        Reply proposal = shop.applyTo("prod", "", plain("web", "blue")).proposed();

        takeCensus();

        assertThat(gauge("units", "environment", "dev", "state", "clean")).isEqualTo(2);
        assertThat(gauge("units", "environment", "dev", "state", "ready")).isOne();
        assertThat(gauge("units.failed", "environment", "dev")).isOne();
        assertThat(gauge("units.drifted", "environment", "dev")).isOne();
        assertThat(count("runs", "environment", "dev", "type", "converge", "result", "failed"))
                .isOne();
        assertThat(gauge("changes.open", "environment", "prod")).isOne();
        assertThat(gauge("changes.oldest.age.seconds", "environment", "prod")).isPositive();

        shop.approve("first", proposal).ok();
        takeCensus();

        assertThat(gauge("changes.open", "environment", "prod")).isZero();
        assertThat(gauge("changes.oldest.age.seconds", "environment", "prod")).isZero();
        assertThat(gauge("units", "environment", "prod", "state", "materialized"))
                .isOne();
    }

    @Test
    void deploymentsCountWhenTheyLandWithTheTimeSinceTheFirstSourceCommit() {
        shop = service.mirrored().withShop();
        ObjectStore objects = shop.project().objects();
        Snapshot now = shop.project().latest();
        Revision source = now.requireSourceHead();
        Instant lastWeek = Instant.now().minus(Duration.ofDays(7));
        shop.project()
                .write(
                        "dev",
                        snapshot -> TransactionPlan.of(List.of(snapshot.commit(
                                "old",
                                objects.tree(source),
                                Caller.SERVICE,
                                lastWeek,
                                CommitMessage.of("Written last week")))));
        String first = shop.in("dev")
                .post("apply?sourceRevision=old", plain("web", "blue"))
                .committed()
                .revision();
        shop.promote("dev", "staging", "", plain("web", "blue")).committed();
        shop.applyTo("prod", "", plain("unwanted", "green")).proposed();
        shop.api().as("first").post("changes/1/reject").ok();
        shop.approve(
                        "first",
                        shop.promote("staging", "prod", "", plain("web", "blue"))
                                .proposed())
                .ok();
        shop.apply(plain("web", "green")).committed();
        shop.in("dev").post("rollback?reason=broken&to=" + first).committed();

        await().ignoreExceptions()
                .until(() -> count("deployments", "environment", "dev", "operation", "rollback") == 1);
        takeCensus();

        assertThat(count("deployments", "environment", "dev", "operation", "apply"))
                .isEqualTo(2);
        assertThat(count("deployments", "environment", "staging", "operation", "promote"))
                .isOne();
        assertThat(count("deployments", "environment", "prod", "operation", "promote"))
                .isOne();
        assertThat(count("deployments", "environment", "prod", "operation", "apply"))
                .isZero();
        assertThat(meter("lead.time", "environment", "dev").timer().count()).isEqualTo(2);
        assertThat(Math.round(meter("lead.time", "environment", "prod").timer().totalTime(TimeUnit.DAYS)))
                .isEqualTo(7);
    }

    @Test
    void manyEnvironmentsShareALabelAndOneThatIsGoneLosesItsSeries() {
        shop = service.mirrored().withShop();
        shop.commit(IntStream.range(10, 70)
                .mapToObj(number -> "a-preview-" + number)
                .collect(toMap(Documents::environmentPath, name -> Documents.core("Environment", name, "{}"))));
        shop.applyTo("a-preview-68", "", plain("web", "blue")).committed();
        shop.applyTo("a-preview-69", "", plain("web", "blue")).committed();

        takeCensus();

        assertThat(environmentLabels()).hasSize(51).contains("dev", "staging", "prod", "a-preview-10", "_other");
        assertThat(gauge("units", "environment", "_other", "state", "materialized"))
                .isEqualTo(2);
        await().until(() -> count("deployments", "environment", "_other", "operation", "apply") == 2);

        shop.commit(Documents.environmentPath("a-preview-10"), BareRepository.GONE);
        takeCensus();

        assertThat(environmentLabels()).hasSize(51).doesNotContain("a-preview-10");
    }

    @Test
    void aLostRemoteDegradesItsProjectAndNothingElse() throws IOException {
        shop = service.mirrored().withShop();
        shop.apply(plain("web", "blue")).committed();
        assertThat(shop.api().get("health").ok().at("/status")).isEqualTo("UP");
        takeCensus();
        assertThat(gauge("project.healthy")).isOne();
        Path away = Files.move(shop.git().path(), Scratch.folder("away").resolve("remote"));

        shop.apply(plain("web", "green")).refused(502);
        takeCensus();

        Reply health = shop.api().get("health").ok();
        assertThat(health.at("/status")).isEqualTo("DEGRADED");
        assertThat(health.at("/problems/0")).contains(shop.git().path().toString());
        assertThat(gauge("project.healthy")).isZero();
        assertThat(gauge("mirror.age.seconds")).isPositive();
        assertThat(gauge("units", "environment", "dev", "state", "materialized"))
                .isOne();
        assertThat(count("operations", "outcome", "failed")).isOne();
        double fetches = count("git.calls", "call", "fetch", "outcome", "failed");
        Client monitor = service.as("viewer").below("/actuator/");
        monitor.get("prometheus").ok();
        assertThat(monitor.get("health/projects/" + shop.name()).ok().at("/status"))
                .isEqualTo("DEGRADED");
        assertThat(monitor.get("health").ok().at("/status")).isEqualTo("UP");
        assertThat(monitor.get("health/readiness").ok().at("/status")).isEqualTo("UP");
        assertThat(count("git.calls", "call", "fetch", "outcome", "failed"))
                .isPositive()
                .isEqualTo(fetches);

        Files.move(away, shop.git().path());
        await().until(() -> shop.api().get("health").at("/status").equals("UP"));
    }

    @Test
    void healthNamesWhatIsWrongOnlyToThoseWhoMayReadTheProject() {
        shop = service.mirrored().withShop();
        String component = "/actuator/health/projects/" + shop.name();
        assertThat(service.as("viewer").get(component).ok().at("/status")).isEqualTo("UNKNOWN");

        shop.commit(Documents.environmentPath("staging"), Documents.core("Environment", "staging", "{colour: red}"));
        assertThat(shop.api().get("health").ok().text()).contains("DEGRADED", "staging", "colour");
        shop.commit("gitopsctr.yaml", "[");
        assertThat(shop.api().get("health").ok().text()).contains("DEGRADED", "gitopsctr.yaml", "last valid");
        shop.commit("gitopsctr.yaml", BareRepository.GONE);
        assertThat(shop.api().get("health").ok().text()).contains("UNAVAILABLE", "gitopsctr.yaml");

        shop.api().as("stranger").get("health").refused(403);
        for (String user : List.of("stranger", "nobody")) {
            assertThat(service.as(user).get("/actuator/health").ok().text())
                    .contains("UP")
                    .doesNotContain("project");
            service.as(user).get(component).is(404);
        }
    }

    @Test
    void aRemoteThatWasNeverReadLeavesItsProjectUnavailable() {
        shop = service.mirrored(
                null, Service.mirrorOf(Scratch.folder("nothing").resolve("here").toString(), Credentials.NONE));

        takeCensus();

        assertThat(shop.api().get("health").ok().at("/status")).isEqualTo("UNAVAILABLE");
        assertThat(gauge("project.healthy")).isZero();
    }

    private void takeCensus() {
        shop.api().get("environments");
        service.bean(ProjectCounter.class).take(shop.project());
    }

    private RequiredSearch meter(String name, String... tags) {
        return registry.get("stackgate." + name).tag("project", shop.name()).tags(tags);
    }

    private double count(String name, String... tags) {
        return meter(name, tags).counter().count();
    }

    private double gauge(String name, String... tags) {
        return meter(name, tags).gauge().value();
    }

    private double renders(String result) {
        return registry.counter("stackgate.renders", "renderer", "plain", "result", result)
                .count();
    }

    private Set<String> environmentLabels() {
        return registry.getMeters().stream()
                .map(Meter::getId)
                .filter(id -> shop.name().equals(id.getTag("project")))
                .flatMap(id -> Stream.ofNullable(id.getTag("environment")))
                .collect(toSet());
    }
}
