package io.stackgate.server.web;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.model.composition.StackManifest;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CompositionPagesTest {
    private static final String ARMED = "fullVerdict: accepted.yaml\n";

    private final TestProject project = Service.shared().mirrored().withShop();

    private Html open(String path) {
        return Html.get(project, "viewer", path);
    }

    @Test
    void theListSaysHowToStartAndThenFollowsPushes() {
        Html.get(Service.shared().hosted(), "viewer", "/compositions").ok().says("No stack manifest yet");
        Html empty = open("").follow("/compositions").says("No stack manifest yet", "apiVersion: " + StackManifest.API);
        project.commit(Platform.files(""));
        empty.update()
                .ok()
                .says("base The ground floor stacks/base.yaml")
                .omits("No stack manifest yet")
                .follow("/stack?file=")
                .says("base Certified");
    }

    @Test
    void aLongListIsPaged() {
        project.commit(IntStream.range(10, 55)
                .boxed()
                .collect(toMap(i -> "stacks/s" + i + ".yaml", i -> Platform.manifest("stack" + i, "components: []"))));
        open("/compositions")
                .says("stack10", "stack49")
                .omits("stack50")
                .follow("after=")
                .says("stack50", "stack54")
                .omits("stack49", "Next page");
    }

    @Test
    void aStackShowsItsPlanesBindingsAndEveryCheck() {
        project.commit(Platform.files("", "login"));
        Reply certified =
                project.api().post("compositions/certify?file=" + Platform.FILE).ok();
        Html page = open(Platform.PAGE)
                .ok()
                .says(
                        "base Certified",
                        "5 objects",
                        "early order 1 authored parts/early.yaml "
                                + certified.at("/components/1/digest").substring(0, 14) + " 2",
                        "1 wired 1 not wired",
                        "spec.town Uppsala app v1/Pod default/app at the variable TOWN of the container main",
                        "The binding 'street' of app cannot be wired",
                        "closure 1 finding",
                        "app Pod default/app spec.containers[0].envFrom[0]",
                        "Deliver the Secret default/login too",
                        "parity Not evaluated no receipt names a chart")
                .says(certified.each("/checks", "/summary").toArray(String[]::new))
                .says(project.api()
                        .post("compositions/verdict?file=" + Platform.FILE)
                        .each("/spec/checks", "/name")
                        .toArray(String[]::new));
        assertThat(page.text())
                .containsSubsequence(
                        "Plane hub Held, never delivered profile",
                        "Plane workload early",
                        "app order 2 render",
                        "No plane extra");
    }

    @Test
    void aRefusedStackSaysWhyAndAnEarlierRevisionCanBeRead() {
        String sound = project.commit(Platform.files(""));
        project.commit("parts/extra.yaml", Documents.configMap("one") + "data: {other: content}\n");
        Reply refused =
                project.api().post("compositions/certify?file=" + Platform.FILE).refused(422);
        open(Platform.PAGE)
                .ok()
                .says("base Refused", "1 failed", "conflicts Failed")
                .says(refused.at("/checks/0/findings/0/message"), refused.at("/checks/0/findings/0/remedy"));
        open(Platform.PAGE + "&revision=" + sound).ok().says("base Certified", "at " + sound.substring(0, 7));
    }

    @Test
    void aLongListOfFindingsIsFoldedAndNotCut() {
        project.commit(Platform.files("", Platform.secrets(120)));
        open(Platform.PAGE).ok().says("closure 120 findings", "117 more").says(Platform.secrets(120));
    }

    @Test
    void theGateIsArmedWithTheOfferedVerdictAndThenShowsWhatIsNewAndResolved() {
        project.commit(Platform.files("", "kept", "dropped"));
        open(Platform.PAGE).says("Gate Not armed", "give its path as spec.fullVerdict");
        project.commit(Platform.files(ARMED, "kept", "dropped"));
        open(Platform.PAGE)
                .ok()
                .says("base Certified", "Gate Not armed", "commit its verdict as accepted.yaml")
                .omits("Fault", "There is no");
        project.api()
                .post("compositions/gate?file=" + Platform.FILE)
                .refused(422, "not armed", "There is no 'accepted.yaml'");
        project.commit("accepted.yaml", "kind: [");
        open(Platform.PAGE).ok().says("Gate Fault", "accepted.yaml:1");

        Platform.accept(project);
        project.api().post("compositions/gate?file=" + Platform.FILE).ok();
        open(Platform.PAGE).says("Gate Passed 0 new, 0 resolved, 2 accepted").omits("Download the verdict");

        project.commit("parts/app.yaml", Platform.app("kept", "added"));
        open(Platform.PAGE)
                .says(
                        "Gate Refused 1 new, 1 resolved, 1 accepted",
                        "1 new finding unprovided Secret default added",
                        "1 resolved finding unprovided Secret default dropped",
                        "but the committed verdict records",
                        "commit its verdict as accepted.yaml");
    }

    @Test
    void aPublishedStackIsReadFromItsIndex() {
        LocalRegistry registry = LocalRegistry.shared();
        TestProject publishing = Service.shared().mirrored(Allowed.NOTHING.reaching(registry.setting()));
        publishing.commit(Platform.files("", "login"));
        String index = publishing
                .api()
                .as("admin")
                .post("compositions/publish?file=" + Platform.FILE + "&to=oci://" + registry.newRepository() + ":one")
                .ok()
                .at("/index");
        String path = "/compositions/stack?index=" + Client.escape(index);
        Html.get(publishing, "viewer", path)
                .ok()
                .says(
                        "Published composition base Certified",
                        "spec.town Uppsala",
                        "Gate Passed",
                        "was published with it")
                .omits("Show revision");
        open(path).says("Published stack", registry.host()).omits("Certified");
    }

    @Test
    void aManifestThatCannotBeReadShowsItsFaults() {
        project.commit(Map.of(
                "stacks/torn.yaml", Platform.manifest("torn", "components: ["),
                "stacks/lost.yaml",
                        Platform.manifest(
                                "lost", "components:\n- {name: a, render: a.yaml}\n- {name: b, render: b.yaml}")));
        open("/compositions").says("stacks/torn.yaml Its name cannot be read");
        open("/compositions/stack?file=stacks/torn.yaml").is(400).says("stacks/torn.yaml:6:", "Show revision");
        open("/compositions/stack?file=lost")
                .is(422)
                .says("stacks/lost.yaml:6: component a", "stacks/lost.yaml:7: component b");
    }

    @Test
    void aWrongRequestSaysWhatToGive() {
        open("/compositions/stack").is(400).says("exactly one way");
        open("/compositions/stack?file=a&index=b").is(400).says("exactly one way");
        open("/compositions/stack?file=../a.yaml").is(422).says("leaves the repository");
        open("/compositions/stack?file=gitopsctr.yaml").is(422).says("This is not a stack manifest");
        open("/compositions/stack?index=latest").is(422).says("does not pin a published stack");
        open("/compositions/stack?file=a&revision=nowhere").says("revision: ", "nowhere", "Show revision");
        open("/compositions/stack?index=oci://registry.example.test/a@sha256:" + "0".repeat(64))
                .is(403)
                .says("This is not allowed", "The project may not reach");
        open("/compositions/verdict").is(400).says("The parameter file is required");
        for (String path : List.of("/compositions", Platform.PAGE, "/compositions/verdict?file=base")) {
            Html.get(project, "stranger", path).is(403).omits("Show revision");
        }
    }

    @Test
    void aValueThatGoesIntoASecretIsHidden() {
        project.commit(Map.of(
                "profile.yaml", Platform.profile("swordfish"),
                "secret.yaml",
                        "{apiVersion: v1, kind: Secret, metadata: {name: db}, stringData: {key: confighubplaceholder}}",
                "stacks/vault.yaml", Platform.manifest("vault", """
                        components:
                          - {name: profile, plane: hub, authored: profile.yaml}
                          - {name: db, authored: secret.yaml}
                        bindings:
                          pathBindings:
                            - {component: db, unit: db, field: town, upstream: spec.town, resourceType: v1/Secret,
                               resourceName: /db, path: stringData.key, pathEscaped: stringData.key}
                        """)));
        open("/compositions/stack?file=vault")
                .ok()
                .says("spec.town (hidden) db")
                .omits("swordfish");
    }

    @Test
    void markupInAManifestItsPathOrItsObjectsStaysText() {
        String file = "stacks/<i>a&b #1+.yaml";
        project.commit(Platform.files(ARMED, "gone" + Shop.MARKUP));
        Platform.accept(project);
        project.commit(Map.of(
                file,
                Platform.files(ARMED)
                        .get(Platform.FILE)
                        .replace("name: 'base'", "name: 'name" + Shop.MARKUP + "'")
                        .replace("name: early", "name: 'part" + Shop.MARKUP + "'")
                        .replace("The ground floor", "about" + Shop.MARKUP),
                "parts/profile.yaml",
                Platform.profile("value" + Shop.MARKUP),
                "parts/app.yaml",
                Platform.app("new" + Shop.MARKUP)));
        Html list = open("/compositions").says(file, "name" + Shop.MARKUP, "about" + Shop.MARKUP);
        Html stack = list.follow("%3Ci%3E").says(file);
        Stream.of("name", "about", "part", "value", "new", "gone").forEach(word -> stack.says(word + Shop.MARKUP));
        Html wrong = open("/compositions/stack?file=x&revision=" + Client.escape(Shop.MARKUP));
        assertThat(List.of(list, stack, wrong))
                .allSatisfy(page -> assertThat(page.reply().text()).doesNotContain("<img src=x", "<script>", "<i>"));
    }

    @Test
    void adviceOnAnAddressIsWholeWhileALoginInOneIsHidden() {
        open("/compositions/stack").is(400).says("index=oci://<repository>@<digest>");
        project.api()
                .post("compositions/certify?index=oci://me:swordfish@registry.example.test/platform:1")
                .refused(422, "'oci://registry.example.test/platform:1'", "Write oci://<repository>@sha256:<digest>");
    }
}
