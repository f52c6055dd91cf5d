package io.stackgate.workflow.app;

import static io.stackgate.testing.Apps.EVERYWHERE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.HostedRepository;
import io.stackgate.project.PushRules;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Person;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.StandInRegistry;
import io.stackgate.testing.TestProject;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Releasing, deploying, promoting and going back, by name. */
class AppTest {
    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Apps apps = new Apps(shop);

    @BeforeEach
    void declare() {
        shop.commit(Apps.plain("web", EVERYWHERE));
    }

    @Test
    void exactlyWhatRanMovesOnWhateverTheDefaultBranchHasSince() {
        String first = apps.release("web", "").is(201).at("/revision");
        shop.commit("README.md", "notes");
        assertThat(apps.release("web", "").ok().at("/release")).isEqualTo("1");
        shop.refusal(
                409, () -> apps.deploy("prod", "app=web"), "web/1", "has not run in dev", "has not run in staging");
        apps.deploy("dev", "app=web").committed();
        apps.next("web", "2");

        Reply change = apps.deploy("prod", "app=web").proposed();
        shop.approve("first", change).ok();

        assertThat(apps.rendered("prod", "web")).contains("web:1");
        assertThat(shop.show("prod", "promotion.yaml")).contains("specificationRevision: " + first);
        assertThat(shop.damage("prod")).isEmpty();
        Reply release = shop.api().get("apps/web/releases/1").ok();
        assertThat(release.each("/runsIn", "")).containsExactly("dev", "prod");
        assertThat(release.each("/environments/prod/approvedBy", "")).containsExactly("first");
        assertThat(apps.status("web").at("/environments/dev/ready")).isEqualTo("2");
        assertThat(shop.in("prod").get("lineage/web/app").ok().text()).contains("\"dev\"", "\"first\"", first);
        apps.deploy("dev", "release=web/1").unchanged();
    }

    @Test
    void aReleaseStaysProvenAndTheReviewerSeesItsCommits() {
        apps.deploy("dev", "release=" + apps.next("web", "2")).committed();
        shop.approve("first", apps.deploy("prod", "app=web").proposed()).ok();
        shop.commit("other/file", "of another team");
        String third = shop.commit("apps/web/prod.yaml", configMap("web") + "data: {a: b}\n");
        apps.deploy("dev", "release=" + apps.next("web", "3")).committed();
        String fourth = shop.git().head("main");
        apps.deploy("dev", "release=" + apps.next("web", "4")).committed();

        Reply change = apps.deploy("prod", "release=web/2").proposed();

        assertThat(change.each("/commits", "/revision")).containsExactly(fourth, third);
        assertThat(shop.change(change).each("/commits", "/revision")).containsExactly(fourth, third);
        assertThat(change.each("/releases/0/provenIn", "")).containsExactly("dev");
    }

    @Test
    void whenTheRenderIsWhatRunsOnlyTheRecordMoves() {
        apps.deploy("dev", "release=" + apps.next("web", "2")).committed();
        Map<String, String> before = shop.git().files(shop.desired("dev"));
        shop.commit("apps/web/prod.yaml", configMap("web") + "data: {a: b}\n");
        apps.release("web", "").is(201);

        apps.deploy("dev", "app=web").committed();

        assertThat(shop.git().files(shop.desired("dev")).entrySet().stream()
                        .filter(file -> !file.getValue().equals(before.get(file.getKey())))
                        .map(Map.Entry::getKey))
                .containsExactly("stacks/web.yaml");
        assertThat(apps.running("dev", "web")).isEqualTo("2");
    }

    @Test
    void aNewerChangeEndsTheOlderOneOfItsAppAlone() {
        shop.commit(Apps.plain("api", EVERYWHERE));
        apps.deploy("dev", "release=" + apps.next("web", "2") + "&release=" + apps.next("api", "2"))
                .committed();
        Reply older = apps.deploy("prod", "app=web").proposed();
        Reply other = apps.deploy("prod", "app=api").proposed();
        assertThat(apps.deploy("prod", "app=web").proposed().at("/change")).isEqualTo(older.at("/change"));
        apps.deploy("dev", "release=" + apps.next("web", "3")).committed();

        Reply newer = apps.deploy("prod", "app=web").proposed();

        assertThat(shop.change(older).at("/ending/overtakenBy")).isEqualTo(newer.at("/change"));
        assertThat(Stream.of(newer, other)
                        .map(change -> shop.approve("first", change).ok().at("/state")))
                .containsOnly("landed");
        assertThat(apps.rendered("prod", "web") + apps.rendered("prod", "api")).contains("web:3", "api:2");
    }

    @Test
    void aHotfixIsRecordedAndGatedAndLosingItIsMarked() {
        apps.deploy("dev", "release=" + apps.next("web", "2")).committed();
        shop.git().set("refs/heads/fix", shop.git().head("main"));
        shop.commit("fix", Map.of("apps/web/web.yaml", deployment("web", "2-fix", 1)));
        apps.release("web", "revision=fix").is(201);
        shop.refusal(409, () -> apps.deploy("prod", "release=web/2"), "allowUnproven");

        Reply change = apps.deploy("prod", "release=web/2&allowUnproven=outage").proposed();
        shop.approve("first", change).ok();

        assertThat(change.at("/unproven/0/reason")).contains("has not run in dev");
        assertThat(apps.status("web").at("/environments/prod/hotfix")).isEqualTo("outage");
        apps.deploy("dev", "release=" + apps.next("web", "3")).committed();
        assertThat(apps.deploy("prod", "release=web/3&dryRun=true").ok().at("/warnings/0"))
                .contains("undoes any hotfix");
        assertThat(apps.deploy("dev", "release=web/1").committed().at("/warnings/0"))
                .contains("goes back from web/3");
        assertThat(shop.git().read(shop.desired("dev")).getFullMessage()).contains("Goes-Back: Stack web");
    }

    @Test
    void aRollbackRestoresTheBytesAndTakesTheProofAwayAlsoFromAnOpenChange() {
        shop.commit(Apps.plain("api", EVERYWHERE));
        for (String version : List.of("2", "3")) {
            Stream.of("web", "api")
                    .forEach(app -> apps.deploy("dev", "release=" + apps.next(app, version))
                            .committed());
        }
        Reply change = apps.deploy("prod", "release=web/2").proposed();
        shop.refusal(422, () -> shop.in("dev").post("rollback?app=web&release=2&reason=bad"), "is what runs");

        shop.in("dev").post("rollback?app=web&app=api&reason=bad").committed();

        assertThat(apps.rendered("dev", "web") + apps.rendered("dev", "api")).contains("web:2", "api:2");
        assertThat(apps.running("dev", "web")).isEqualTo("1");
        assertThat(shop.approve("first", change).ok().each("/blockedBy", ""))
                .singleElement()
                .asString()
                .contains("rolled back in dev");
        shop.refusal(422, () -> shop.in("dev").post("rollback?app=web&reason=again"), "no earlier Release");
        shop.in("dev").post("rollback?app=web&release=2&reason=it+was+fine").committed();
        shop.poll();
        assertThat(apps.rendered("prod", "web")).contains("web:3");
    }

    @Test
    void aTemplatesUnitsNeedTheirEvidenceWhichStaysWithTheReleaseThatHadIt() {
        shop.commit(Apps.file("db", "template: {path: t.yaml, parameters: {size: '{environment}'}}\n" + EVERYWHERE));
        shop.commit(
                "t.yaml",
                Documents.template(
                        "any",
                        "[{name: size, type: string}]",
                        "infra: "
                                + Documents.unitTemplate(
                                        "Terraform",
                                        Documents.terraformSpec("{size: {fromParameter: {name: size}}}"))));
        apps.release("db", "").is(201);
        apps.deploy("dev", "app=db").committed();
        shop.refusal(409, () -> apps.deploy("staging", "app=db"), "no Receipt yet");
        shop.report("dev", "db/infra", "one").ok();
        for (String code : List.of("# two", "# three")) {
            shop.commit("infra/main.tf", code);
            apps.release("db", "").is(201);
            apps.deploy("dev", "app=db").committed();
        }

        shop.refusal(409, () -> apps.deploy("staging", "release=db/2"), "left dev without evidence");
        apps.deploy("staging", "app=db").committed();

        assertThat(apps.running("staging", "db")).isEqualTo("1");
        assertThat(shop.show("staging", "units/db/infra.yaml")).contains("size: staging");
    }

    @Test
    void theSoakIsPartOfTheProof() {
        shop.commit(Documents.policy("staging", "{soak: 1h}"));
        apps.deploy("dev", "release=" + apps.next("web", "2")).committed();

        assertThat(shop.refusal(409, () -> apps.deploy("staging", "app=web"), "soak")
                        .at("/code"))
                .isEqualTo("unproven");
    }

    @Test
    void writesByFileLeaveAnAppAloneAndOnlyItsOwnRouteRemovesIt() {
        apps.deploy("dev", "release=" + apps.next("web", "2")).committed();
        shop.refusal(409, () -> shop.apply(Documents.SERVICE, Documents.stack("web", "blue")), "belongs to the App");
        shop.refusal(409, () -> shop.apply(Documents.core("Stack", "copy", "{template: web}")), "belongs to the App");
        shop.applyTo("dev", "&partition=web", Documents.plain("other", "green")).committed();
        apps.deploy("dev", "release=" + apps.next("web", "3")).committed();
        assertThat(shop.show("dev", "units/other.yaml") + shop.show("dev", "stacks/web.yaml"))
                .doesNotContain("deletion");

        shop.commit(Apps.path("web"), BareRepository.GONE);
        assertThat(apps.status("web").at("/environments/dev/release")).isEqualTo("2");
        shop.in("dev").delete("apps/web").committed();
        shop.run("dev", "converge");

        assertThat(shop.paths("dev"))
                .noneMatch(path -> path.matches("(stacks|stack-templates|units|materialized)/web\\b.*"));
        shop.api().get("apps/web").is(404);
    }

    @Test
    void aStackOfItsNameIsTakenOverOnlyOnRequestAndKeepsItsUnit() {
        shop.apply(Documents.SERVICE, Documents.stack("web", "blue")).committed();
        String uid = shop.in("dev").get("units/web/web").at("/metadata/uid");
        apps.release("web", "").is(201);
        shop.refusal(409, () -> apps.deploy("dev", "app=web"), Apps.path("web") + ":3", "takeOver=true");

        apps.deploy("dev", "app=web&takeOver=true").committed();

        assertThat(shop.in("dev").get("units/web/web").at("/metadata/uid")).isEqualTo(uid);
        assertThat(shop.show("dev", "materialized/web/web/web.yaml")).contains("web:1\"");
        assertThat(shop.damage("dev")).isEmpty();
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                arguments(
                        "plain: {path: 'only/{environment}'}\n" + EVERYWHERE,
                        "bad.yaml:5: In prod: There is no 'only/prod'"),
                arguments("plain: {path: blue, pahts: []}\n" + EVERYWHERE, "bad.yaml:5: Unknown field 'pahts'"),
                arguments(
                        "plain: {path: blue}\nenvironments:\n  dev: {delivery: {mode: drect}}",
                        "bad.yaml:7: 'mode' must be"),
                arguments("plain: {path: blue}\nhelm: {path: blue}\n" + EVERYWHERE, "exactly one of"),
                arguments("plain: {path: blue}\nenvironments: {prd: {}}", "Did you mean 'prod'?"),
                arguments("plain: {path: blue}\nimages: [{repository: 'web:1'}]\n" + EVERYWHERE, "without a tag"),
                arguments(
                        "plain: {path: blue}\nimages: [{repository: r.test/a, follow: {semver: newest}}]\n"
                                + EVERYWHERE,
                        "bad.yaml:6: 'newest' is no range"),
                arguments("template: {path: none.yaml}\n" + EVERYWHERE, "no file 'none.yaml'"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void faults(String spec, String words) {
        shop.commit(Map.of("only/dev/a.yaml", configMap("a"), "only/staging/a.yaml", configMap("a")));
        shop.commit(Apps.file("bad", spec));

        shop.refusal(422, () -> apps.release("bad", ""), words);

        apps.release("web", "").is(201);
    }

    @Test
    void twoAppsOfOneNameAreBothRefusedButWhatRunsCanGoBack() {
        Stream.of("2", "3")
                .forEach(version -> apps.deploy("dev", "release=" + apps.next("web", version))
                        .committed());
        shop.commit(
                "deployment/apps/z.yaml",
                Apps.file("web", "plain: {path: blue}\n" + EVERYWHERE).get(Apps.path("web")));

        shop.refusal(422, () -> apps.release("web", ""), "z.yaml:3", "declared twice", Apps.path("web"));

        assertThat(apps.status("web").at("/fault")).contains("declared twice");
        shop.in("dev").post("rollback?app=web&reason=bad").committed();
    }

    @Test
    void aChartGetsItsTagAndDigestAndAnOverlayItsNamespace() {
        Stream.of("helm", "kustomize").forEach(Programs::require);
        try (StandInRegistry registry = new StandInRegistry()) {
            Apps reaching = new Apps(Service.shared()
                    .mirrored(Allowed.NOTHING.reaching(registry.setting()))
                    .withShop());
            String image = registry.repository("web");
            String pod = "{apiVersion: v1, kind: Pod, metadata: {name: p%s}, spec: {containers: [{image: '" + image
                    + ":%s'}]}}";
            reaching.shop()
                    .commit(Map.of(
                            "c/Chart.yaml", "{apiVersion: v2, name: c, version: 1.0.0}",
                            "c/values.yaml", "image: {tag: one}",
                            "c/templates/p.yaml",
                                    pod.formatted(
                                            ", labels: {v: '{{ .Values.image.tag }}-{{ .Values.size }}-{{ .Release.Namespace }}'}",
                                            "{{ .Values.image.tag }}"),
                            "k/dev/kustomization.yaml", "resources: [p.yaml]",
                            "k/dev/p.yaml", pod.formatted("", "one")));
            reaching.shop()
                    .commit(Apps.file(
                            "chart",
                            "helm: {path: c, values: {size: s}}\nimages: [{repository: '" + image
                                    + "', tagValue: image.tag}]\nenvironments: {dev: {helm: {values: {size: m}}}}"));
            reaching.shop()
                    .commit(Apps.file(
                            "overlay",
                            "kustomize: {path: 'k/{environment}'}\nnamespace: '{app}-{environment}'\nimages: [{repository: '"
                                    + image + "'}]\nenvironments: {dev: {}}"));
            String one = registry.push("web", "one", "a");
            String two = registry.push("web", "two", "b");
            reaching.release("chart", "image=" + image + ":two").is(201);
            reaching.release("overlay", "").is(201);

            reaching.deploy("dev", "app=chart&app=overlay").committed();

            assertThat(reaching.rendered("dev", "chart")).contains("two-m-chart", image + ":two@" + two);
            assertThat(reaching.rendered("dev", "overlay")).contains("namespace: overlay-dev", image + ":one@" + one);
        }
    }

    @Test
    void twentyTeamsNeverMakeEachOthersChangesStaleNorUndoThem() {
        Random random = new Random(21);
        List<String> teams = IntStream.range(0, 20).mapToObj(i -> "team" + i).collect(toCollection(ArrayList::new));
        teams.forEach(team -> shop.commit(Apps.plain(team, "partition: shared\n" + EVERYWHERE)));
        Map<String, Reply> open = new HashMap<>();
        Map<String, Integer> steps = new HashMap<>();
        List<String> turns = teams.stream()
                .flatMap(team -> Collections.nCopies(teams.indexOf(team) % 2 == 0 ? 6 : 4, team).stream())
                .collect(toCollection(ArrayList::new));
        Collections.shuffle(turns, random);

        for (String team : turns) {
            int step = steps.merge(team, 1, Integer::sum);
            if (step % 2 == 0) {
                assertThat(shop.approve("first", open.get(team)).ok().at("/state"))
                        .isEqualTo("landed");
            } else if (step == 5) {
                open.put(
                        team,
                        shop.in("prod").post("rollback?reason=bad&app=" + team).proposed());
            } else {
                apps.deploy("dev", "release=" + apps.next(team, "v" + step)).committed();
                open.put(team, apps.deploy("prod", "app=" + team).proposed());
            }
        }

        teams.forEach(team -> assertThat(shop.show("prod", "materialized/" + team + "/app/web.yaml"))
                .contains(team + (teams.indexOf(team) % 2 == 0 ? ":v1" : ":v3")));
        assertThat(shop.damage("prod")).isEmpty();
    }

    @Test
    void onAHostedProjectAnEnvironmentsControlsNeedItsRole() {
        TestProject hosted = Service.shared().hosted().withShop();
        String base = hosted.commit(Apps.plain("web", EVERYWHERE));
        Caller developer = new Caller(
                new Person("local:dev", "dev"),
                null,
                Set.of(),
                List.of(Grant.of(Role.SUBMITTER, Scope.of(hosted.name(), "dev"))));
        Function<String, Optional<String>> objection = spec -> new PushRules(
                        hosted.project().latest(), developer, Instant.EPOCH)
                .objection(new HostedRepository.Push(
                        "refs/heads/main",
                        Optional.of(new Revision(base)),
                        Optional.of(new Revision(hosted.git().commitOn(List.of(base), base, Apps.plain("web", spec)))),
                        true));

        assertThat(objection.apply("environments: {dev: {auto: true}, staging: {}, prod: {namespace: other}}"))
                .isEmpty();
        assertThat(objection.apply("environments: {dev: {}, staging: {}, prod: {auto: true}}"))
                .get()
                .asString()
                .contains("web in prod");
        assertThat(objection.apply("partition: mine\n" + EVERYWHERE)).isPresent();
        assertThat(objection.apply("environments: {dev: {}}")).isPresent();
    }
}
