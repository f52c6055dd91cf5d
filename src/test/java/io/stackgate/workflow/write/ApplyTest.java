package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unit;
import static io.stackgate.testing.Documents.unitTemplate;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ApplyTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void aStackIsResolvedRenderedAndCommittedInTheCallersName() {
        Reply reply = shop.applyTo(
                        "dev",
                        "&message=" + Client.escape("Because.\n\nRequested-By: local:admin"),
                        SERVICE,
                        stack("one", "blue"))
                .committed();

        assertThat(reply.each("/resources", "/name")).containsExactly("service", "one", "one/web");
        assertThat(shop.show("dev", "materialized/one/web/web.yaml")).isEqualTo(deployment("web", "1.4", 2));
        assertThat(shop.git().read(reply.revision()).getAuthorIdent().getName()).isEqualTo("author");
        assertThat(shop.git().read(reply.revision()).getFooterLines("Requested-By"))
                .containsExactly("local:author");
    }

    @Test
    void aDryRunShowsTheDiffAndMovesNoRef() {
        shop.apply(SERVICE, stack("one", "blue")).committed();
        Map<String, String> before = shop.git().refs();

        Reply reply = shop.applyTo("dev", "&dryRun=true", stack("one", "green")).ok();

        assertThat(reply.at("/outcome")).isEqualTo("dry-run");
        assertThat(reply.at("/diff/summary/0")).isEqualTo("one/web: image 1.4 to 1.5, replicas 2 to 6");
        assertThat(reply.at("/diff/resources/0/parts/0/unified")).contains("-  replicas: 2\n+  replicas: 6");
        assertThat(shop.git().refs()).isEqualTo(before);
    }

    @Test
    void aFanOutThatFailsForOneStackChangesNone() {
        shop.apply(SERVICE, stack("one", "blue"), stack("two", "green")).committed();
        shop.commit(Map.of("blue/web.yaml", deployment("web", "2.0", 1), "green/web.yaml", "not: an object\n"));

        shop.refusal(422, () -> shop.apply(SERVICE), "two/web", "green/web.yaml:1");
    }

    @Test
    void everyFaultIsListedWithItsFileAndLine() {
        shop.commit(Map.of(
                "in/a.yaml",
                SERVICE,
                "in/b.yaml",
                core("Stack", "b", "\n  template: service\n  paramters: {}"),
                "in/c.yaml",
                core("Stack", "c", "\n  template: service\n  parameters:\n    path: 1.10\n    colour: red"),
                "in/d.yaml",
                stack("d", "blue") + "---\n"
                        + core("Stack", "e", "\n  template: service\n  parameters:\n    path: nowhere"),
                "in/README.md",
                "not a document"));

        Reply reply = shop.refusal(
                422,
                () -> shop.in("dev").post("apply?sourceRevision=main&file=in"),
                "Did you mean 'parameters'?",
                "Put it in quotes",
                "'colour'",
                "'nowhere' does not exist");

        assertThat(reply.json()
                        .get("errors")
                        .valueStream()
                        .map(fault -> fault.get("file").stringValue() + ":" + fault.get("line")
                                + fault.get("pointer").stringValue()))
                .containsExactly(
                        "in/b.yaml:7/spec/paramters",
                        "in/c.yaml:8/spec/parameters/path",
                        "in/c.yaml:9/spec/parameters/colour",
                        "in/d.yaml:14/spec/parameters/path");
    }

    @Test
    void aTemplateIsCheckedBeforeAnyStackUsesItButMayBeIncomplete() {
        shop.refusal(
                422,
                () -> shop.apply(template(
                        "t",
                        "[]",
                        "web: "
                                + unitTemplate(
                                        "KubernetesManifests",
                                        "{sorce: {path: {fromParameter: {name: path}}}}",
                                        "ghost"))),
                "Did you mean 'source'?",
                "no parameter 'path'",
                "no Unit 'ghost'");
        shop.apply(template("t", "[]", "web: " + unitTemplate("KubernetesManifests", "{source: {path: blue}}")))
                .committed();
    }

    @Test
    void aUnitWithoutDeliveryIsDeliveredExternally() {
        shop.apply(plain("web", "blue")).committed();
        shop.apply(unit(
                        "KubernetesManifests",
                        "web",
                        "{source: {path: blue, inputs: ['**/*']}, materialize: {type: plain}}"))
                .unchanged();
    }

    @Test
    void anAllDigitCommitMustBeQuoted() {
        String pinned = template(
                "t",
                "[]",
                "web: "
                        + unitTemplate(
                                "Terraform", "{source: {path: infra, revision: " + "1234567890".repeat(4) + "}}"));
        shop.refusal(422, () -> shop.apply(pinned), "'revision' must be a string", "Put it in quotes");
    }

    @Test
    void anEmptyPartitionMustBeAskedFor() {
        shop.applyTo("dev", "&partition=shop", plain("web", "blue")).committed();

        shop.refusal(422, () -> shop.applyTo("dev", "&partition=shop", "# nothing\n"), "allowEmpty=true");

        assertThat(shop.applyTo("dev", "&partition=shop&allowEmpty=true")
                        .committed()
                        .each("/resources", "/action"))
                .containsExactly("deleting");
    }

    @Test
    void aUnitDroppedFromItsStackBeginsDeletionAndCannotReturnMeanwhile() {
        String two = template(
                "two",
                "[]",
                "a: " + unitTemplate("Terraform", terraformSpec("{}")),
                "b: " + unitTemplate("Terraform", terraformSpec("{}")));
        shop.apply(two, core("Stack", "s", "{template: two}")).committed();

        shop.apply(core("Stack", "s", "{template: two, units: [a]}")).committed();

        assertThat(shop.show("dev", "units/s/b.yaml")).contains("deletion:");
        shop.refusal(409, () -> shop.apply(core("Stack", "s", "{template: two}")), "s/b", "still being deleted");
    }

    @Test
    void aTemplatesContentIsHeldWhileOneOfItsStacksIsBeingDeleted() {
        shop.apply(SERVICE, stack("one", "blue")).committed();
        shop.in("dev")
                .delete("stacks/one?uid=" + shop.in("dev").get("stacks/one").at("/metadata/uid"))
                .committed();

        shop.refusal(409, () -> shop.apply(SERVICE.replace("'**/*'", "'*.yaml'")), "Stack one", "being deleted");
    }

    @Test
    void changingAUnitsKindIsRefused() {
        shop.apply(plain("web", "blue")).committed();
        shop.refusal(409, () -> shop.apply(terraform("web", "{}")), "Delete the Unit first");
    }

    @Test
    void aStackAndADirectUnitCannotShareAPayloadFolder() {
        shop.apply(SERVICE, stack("one", "blue")).committed();
        shop.refusal(409, () -> shop.apply(plain("one", "green")), "materialized/one");
    }

    @Test
    void aFileKeepsItsFormatWhenTheProjectsChanges() {
        shop.apply(plain("old", "blue")).committed();
        shop.commit("gitopsctr.yaml", core("Project", "shop", "{effectLease: null, writeFormat: json}"));

        shop.apply(plain("old", "blue")).unchanged();
        shop.apply(plain("old", "green"), plain("new", "blue")).committed();

        assertThat(shop.paths("dev"))
                .contains("units/old.yaml", "units/new.json")
                .doesNotContain("units/old.json");
    }

    @Test
    void expectedRevisionGuardsAgainstAMovedHead() {
        String first = shop.applyTo("dev", "&expectedRevision=" + "0".repeat(40), plain("web", "blue"))
                .committed()
                .revision();
        shop.applyTo("dev", "&expectedRevision=" + first, plain("web", "green")).committed();
        shop.refusal(
                409,
                () -> shop.applyTo("dev", "&expectedRevision=" + first, plain("web", "blue")),
                shop.desired("dev"));
    }

    @Test
    void aLeasedUnitCannotChangeButOthersCan() {
        shop.commit(
                "gitopsctr.yaml", core("Project", "shop", "{effectLease: {store: {branch: {ref: gitopsctr/leases}}}}"));
        String head = shop.apply(terraform("db", "{a: 1}")).committed().revision();
        shop.commit(
                "gitopsctr/leases",
                Map.of(
                        ".gitopsctr/effect-leases/units/db.json",
                        "{\"owner\": \"a-runner\", \"desiredRevision\": \"" + head + "\"}"));

        shop.refusal(409, () -> shop.apply(terraform("db", "{a: 2}")), "a-runner");
        shop.apply(terraform("other", "{}")).committed();
        shop.applyTo("staging", "", terraform("db", "{a: 2}")).committed();
    }

    @Test
    void nothingIsBuiltOnABranchThatWasEditedByHand() {
        String sound = shop.apply(plain("web", "blue")).committed().revision();
        shop.commit("gitopsctr/desired/dev", Map.of("materialized/web/web.yaml", configMap("by-hand")));

        shop.refusal(409, () -> shop.apply(plain("other", "green")), "materialized/web", "digest");

        shop.git().set("refs/heads/gitopsctr/desired/dev", sound);
        shop.apply(plain("other", "green")).committed();
    }

    @Test
    void environmentsMayNeitherShareABranchNorUseASourceBranch() {
        shop.git().set("refs/heads/release", shop.git().head("main"));
        for (String ref : List.of("gitopsctr/desired/prod", "main", "stackgate/changes", "-x", "release")) {
            shop.commit(environmentPath("dev"), core("Environment", "dev", "{refs: {desired: " + ref + "}}"));
            shop.refusal(422, () -> shop.apply(plain("web", "blue")), ref);
        }
        shop.applyTo("staging", "", plain("web", "blue")).committed();
    }

    @Test
    void aStoredListThatNoApplyWouldHaveTakenIsDamage() {
        shop.apply(SERVICE, stack("web", "blue")).committed();
        String stack = "stacks/web.yaml";
        String template = "stack-templates/service.yaml";
        String twice = "  parameters:\n  - {name: path, type: string}\n";

        shop.git()
                .commit(
                        "gitopsctr/desired/dev",
                        Map.of(
                                stack, shop.show("dev", stack).replace("units: null", "units: []"),
                                template, shop.show("dev", template).replace("  parameters:\n", twice)));

        shop.refusal(
                409, () -> shop.apply(plain("other", "blue")), stack, "'units' is empty", template, "'path' twice");
    }

    @Test
    void aReferenceInAParameterIsStoredAsItWillBeReadBack() {
        String spec = terraformSpec("{all: {fromParameter: {name: p}}}");

        shop.apply(
                        template("t", "[{name: p, type: object}]", "app: " + unitTemplate("Terraform", spec)),
                        core("Stack", "s", "{template: t, parameters: {p: {fromEnvironment: {pointer: ''}}}}"))
                .committed();

        assertThat(shop.damage("dev")).isEmpty();
    }

    @Test
    void aParameterMayStandInsideAFreeFormField() {
        String template = template(
                "t",
                "[{name: key, type: string}]",
                "db: "
                        + unitTemplate(
                                "Terraform",
                                "{source: {path: infra}, terraform: {backend: {key: {fromParameter: {name: key}}}}}"));

        shop.apply(template, core("Stack", "s", "{template: t, parameters: {key: one}}"))
                .committed();

        assertThat(shop.in("dev").get("units/s/db").at("/spec/terraform/backend/key"))
                .isEqualTo("one");
    }
}
