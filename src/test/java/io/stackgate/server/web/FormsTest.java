package io.stackgate.server.web;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.terraform;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Documents;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormsTest {
    private static final String STACKS = "deployment/environments/staging/stacks";

    private final TestProject project = Service.shared().mirrored().withShop();

    private Html apply(String user, String environment, String documents) {
        return Html.post(
                project,
                user,
                "/environments/" + environment + "/apply",
                "documents",
                documents.replace("\n", "\r\n"),
                "sourceRevision",
                "main",
                "partition",
                "",
                "message",
                "By hand");
    }

    @Test
    void pastedYamlIsPreviewedAndThenAppliedAsItWasPasted() {
        Map<String, String> refs = project.git().refs();
        String documents = SERVICE + "---\n" + stack("web", "blue");
        Html preview = apply("author", "dev", documents).says("web/web: new; 1 object created", "takes effect at once");
        assertThat(project.git().refs()).isEqualTo(refs);

        project.commit("blue/web.yaml", deployment("web", "unseen", 1));
        preview.confirm()
                .followRedirect()
                .says("Apply Stack web to dev", "By hand", "web:1.4")
                .omits("unseen");
        project.in("dev")
                .post("apply?sourceRevision=" + refs.get("refs/heads/main"), documents)
                .unchanged();
    }

    @Test
    void aPreviewIsRefusedOnceTheEnvironmentHasMoved() {
        Html preview = apply("author", "dev", plain("web", "blue"));
        project.apply(plain("web", "green")).committed();
        preview.confirm().is(409).says("Look at what has changed");
        apply("author", "dev", plain("web", "green")).ok().says("Nothing would change");
    }

    @Test
    void faultsAreMarkedAtTheirLines() {
        Html page = apply("author", "dev", core("Stack", "web", "\n  template: service\n  paramters: {}"))
                .is(422);
        page.says("pasted.yaml:7:", "7 paramters: {} ↳", "Did you mean 'parameters'?");
        apply("author", "dev", "kind: [").is(400).says("1 kind: [ ↳");
        apply("author", "dev", " ").is(422).says("Paste at least one");
    }

    @Test
    void aWriteToAGatedEnvironmentBecomesAChange() {
        apply("author", "prod", plain("web", "blue"))
                .says("Propose this Change")
                .confirm()
                .followRedirect()
                .says("#1", "It needs 1 approval");
    }

    @Test
    void aPromotionOffersTheTargetsFilesAndThenItsLastInputs() {
        project.commit(Map.of(STACKS + "/web.yaml", stack("web", "blue"), "shared/a,b.yaml", SERVICE));
        project.apply(SERVICE, stack("web", "blue")).committed();
        assertThat(Html.get(project, "author", "/environments/staging/promote")
                        .reply()
                        .text())
                .contains(STACKS + "\" checked");

        Html preview = Html.post(
                project,
                "author",
                "/environments/staging/promote",
                "from",
                "dev",
                "file",
                STACKS,
                "file",
                "shared/a,b.yaml\r\n",
                "partition",
                "shop");
        String proven = project.desired("dev");
        project.apply(stack("web", "green")).committed();
        preview.says("1 Stack created")
                .confirm()
                .followRedirect()
                .says("from dev to staging", "Desired in dev " + proven.substring(0, 7));

        Html again = Html.get(project, "author", "/environments/staging/promote")
                .says("Those of the last promotion are ticked");
        assertThat(again.reply().text()).contains("shared/a,b.yaml\" checked", "name=\"partition\" value=\"shop\"");
    }

    @Test
    void aPromotionFromAnUnprovenSourceListsWhatIsMissing() {
        project.commit(STACKS + "/db.yaml", terraform("db", "{}"));
        project.apply(terraform("db", "{}")).committed();
        Html.post(project, "author", "/environments/staging/promote", "from", "dev", "file", STACKS)
                .is(409)
                .says("Unit db is READY: It has no Receipt yet")
                .omits("under errors");
        Html.post(project, "author", "/environments/staging/promote", "from", "dev")
                .is(422)
                .says("Choose at least one file");
    }

    @Test
    void oneStackIsRolledBackFromTheHistory() {
        String first = project.apply(SERVICE, stack("web", "blue"), stack("api", "blue"))
                .committed()
                .revision();
        project.apply(stack("web", "green"), stack("api", "green")).committed();
        Html.get(project, "author", "/environments/dev/history")
                .follow("rollback?to=" + first)
                .says("Roll dev back");
        Html.post(project, "author", "/environments/dev/rollback", "to", first, "reason", " ")
                .is(422)
                .says("needs a reason");
        Html.post(
                        project,
                        "author",
                        "/environments/dev/rollback",
                        "to",
                        first,
                        "reason",
                        "It crashes",
                        "stack",
                        "web",
                        "unit",
                        "")
                .says("web/web: image 1.5 to 1.4")
                .confirm()
                .followRedirect()
                .says("It crashes", "Rolled back to " + first.substring(0, 7));
        assertThat(project.show("dev", "materialized/web/web/web.yaml")).contains("web:1.4");
        assertThat(project.show("dev", "materialized/api/web/web.yaml")).contains("web:1.5");
    }

    @Test
    void aFormThatIsTooLargeGetsAPageThatNamesTheLimit() {
        apply("author", "dev", "x".repeat(2 << 20)).is(413).says("limit of 2 MiB", "commit the documents");
    }

    @Test
    void aLimitedRoleIsToldWhatItCannotDo() {
        Html.get(project, "viewer", "/environments/staging").says("This needs the role submitter:");
        Html.get(project, "viewer", "/environments/dev/apply").says("Preview This needs the role submitter:");
        apply("viewer", "dev", plain("web", "blue")).is(403);
        Html.get(project, "shop-team", "/environments/dev")
                .says("covers only the partition shop", "Nothing can be promoted into dev");
        apply("shop-team", "dev", plain("web", "blue")).is(403).says("is in no partition");
        Html.get(Shop.DEMO, "admin", "/projects/shop/environments/prod").says("sets requirePromotion");
    }

    @Test
    void anEditAfterThePreviewAsksForANewOneUnlessItIsOnlyOfTheMessage() {
        Html again = apply("author", "dev", plain("web", "blue"))
                .confirm("documents", plain("web", "green"))
                .ok()
                .says("changed after its preview");
        assertThat(project.desired("dev")).isNull();
        again.confirm("message", "Second thoughts").followRedirect().says("Second thoughts");
        assertThat(project.show("dev", "materialized/web/web.yaml")).contains("web:1.5");
    }

    @Test
    void aConfirmationWithoutAPreviewWritesNothing() {
        Html.post(
                        project,
                        "author",
                        "/environments/dev/apply",
                        "documents",
                        plain("web", "blue"),
                        "sourceRevision",
                        "main",
                        "confirm",
                        "true")
                .ok()
                .says("Apply now");
        assertThat(project.desired("dev")).isNull();
    }

    @Test
    void aRepeatedConfirmationLeadsToWhatItHasDone() {
        Html preview = apply("author", "dev", plain("web", "blue"));
        preview.confirm().followRedirect();
        String head = project.desired("dev");
        assertThat(preview.confirm().reply().is(303).header("Location")).endsWith("/history/" + head);
        assertThat(project.desired("dev")).isEqualTo(head);
    }

    @Test
    void theButtonSaysWhatTheRulesWillDo() {
        project.commit(Documents.policy("prod", "{approvals: [{required: 0}]}"));
        apply("author", "prod", plain("web", "blue"))
                .says("prod needs no approval for this, so it takes effect at once", "Apply now")
                .omits("Propose")
                .confirm()
                .followRedirect()
                .says("Commit in prod");

        Stream.of("dev", "prod")
                .forEach(environment ->
                        project.in(environment).post("stop?reason=incident").ok());
        apply("author", "prod", plain("web", "green"))
                .says("cannot land yet", "prod was stopped by author on", "Propose this Change")
                .omits("at once");
        Html stopped = apply("author", "dev", plain("web", "green"))
                .says("This cannot be written now")
                .omits("at once");
        assertThat(stopped.reply().text()).containsPattern("name=\"confirm\"[^>]* disabled");
        stopped.confirm().is(409).says("“Override the freeze”").omits("overrideFreeze");
        apply("admin", "dev", plain("web", "green"))
                .preview("overrideFreeze", "outage")
                .says("takes effect at once");
    }

    @Test
    void afterARefusedConfirmationThePromotionStartsFromWhatIsThereNow() {
        project.commit(STACKS + "/web.yaml", plain("web", "blue"));
        project.apply(plain("web", "blue")).committed();
        Html preview = Html.get(project, "author", "/environments/staging/promote")
                .preview()
                .ok();
        project.commit("blue/web.yaml", deployment("web", "2.0", 2));
        project.apply(plain("web", "blue")).committed();
        project.applyTo("staging", "", plain("other", "green")).committed();

        preview.confirm()
                .is(409)
                .omits("expectedRevision")
                .preview()
                .ok()
                .confirm()
                .followRedirect();
        assertThat(project.show("staging", "materialized/web/web.yaml")).contains("web:2.0");
    }

    @Test
    void theMessageOfAProposalThatJoinsAChangeIsKeptOnce() {
        apply("author", "prod", plain("web", "blue")).confirm().followRedirect();
        for (int i = 0; i < 2; i++) {
            apply("admin", "prod", plain("web", "blue"))
                    .confirm("message", "We need it too")
                    .followRedirect()
                    .says("#1", "By hand", "Also asked for by admin", "We need it too");
        }
        assertThat(project.api().get("changes/1").each("/remarks", "/reason")).containsExactly("We need it too");
    }

    @Test
    void aStackIsRemovedByWayOfAPreviewAndItsPageSaysWhenItIsGone() {
        project.apply(SERVICE, stack("web", "blue"), plain("solo", "green")).committed();
        Html.get(project, "viewer", "/environments/dev/stacks/web").omits("Remove");
        Html.get(project, "author", "/environments/dev/units/web/web").omits("Remove");
        Html.get(project, "author", "/environments/dev/units/solo").says("Remove…");
        Html.post(project, "viewer", "/environments/dev/remove?resource=stacks/web")
                .is(403);
        Html page = Html.get(project, "author", "/environments/dev/stacks/web");
        Html preview = page.follow("/remove?").preview().says("1 Stack deleting");
        assertThat(project.show("dev", "stacks/web.yaml")).doesNotContain("deletion:");
        preview.confirm().followRedirect().says("Delete Stack web from dev");

        project.run("dev", "converge");
        assertThat(project.paths("dev")).doesNotContain("stacks/web.yaml");
        page.update().is(286).says("This is gone", "There is no Stack");
        Html.get(project, "author", "/environments/dev/stacks/web").is(404).says("If it has been removed");
    }

    @Test
    void aRollbackIsOfferedOnlyToThoseWhoMayAndWhereItCanWork() {
        String unproven =
                project.apply(terraform("db", "{size: 1}")).committed().revision();
        String proven = project.apply(terraform("db", "{size: 2}")).committed().revision();
        project.report("dev", "db", "somewhere").ok();
        project.apply(terraform("db", "{size: 3}"), plain("newer", "blue")).committed();

        Stream.of("viewer", "shop-team")
                .forEach(user ->
                        Html.get(project, user, "/environments/dev/history").omits("Roll back to this"));
        Html history = Html.get(project, "author", "/environments/dev/history");
        assertThat(history.links())
                .filteredOn(link -> link.contains("rollback"))
                .singleElement()
                .asString()
                .endsWith(proven);
        history.follow("history/" + unproven).says("not known to have worked");
        history.follow("rollback")
                .says("Unit db")
                .omits("Unit newer", "Cannot go back")
                .preview("reason", "slow")
                .is(422)
                .says("under “What was added since”")
                .omits("added=");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    kind: Stack | knd: Stack
    - web.yaml  | - wbe.yaml
    - web.yaml  | - ../web.yaml
    - web.yaml  | - 3
    path: blue  | path: bleu
    """)
    void aTypoInAStackIsMarkedAtItsOwnLine(String right, String wrong) {
        project.apply(Documents.template(
                        "picked",
                        "[{name: path, type: string}, {name: files, type: array}]",
                        "web: "
                                + Documents.unitTemplate(
                                        "KubernetesManifests",
                                        Documents.plainSpec("{fromParameter: {name: path}}")
                                                .replace(
                                                        "type: plain",
                                                        "type: plain, paths: {fromParameter: {name: files}}"))))
                .committed();
        String stack = core(
                "Stack",
                "web",
                "\n  template: picked\n  parameters:\n    path: blue\n    files:\n      - '*.yaml'\n      - web.yaml");
        assertThat(apply("author", "dev", stack.replace(right, wrong))
                        .is(422)
                        .says(wrong + " ↳")
                        .text())
                .containsOnlyOnce("↳");
    }

    @Test
    void soIsOneInTheFieldThatChoosesAmongVariants() {
        apply(
                        "author",
                        "dev",
                        plain("web", "blue")
                                .replace("{type: plain}", "{\n    allowSecrets: false,\n    typ: plain\n    }"))
                .is(422)
                .says("typ: plain ↳");
    }
}
