package io.stackgate.server.web;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.terraform;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import org.junit.jupiter.api.Test;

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
}
