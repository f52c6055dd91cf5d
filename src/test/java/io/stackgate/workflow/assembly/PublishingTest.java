package io.stackgate.workflow.assembly;

import static io.stackgate.testing.Kube.core;
import static io.stackgate.testing.Kube.mounting;
import static io.stackgate.testing.Kube.namespace;
import static io.stackgate.testing.Kube.settings;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Digest;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.ReferrerRecords;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Client;
import io.stackgate.testing.Platform;
import io.stackgate.testing.Programs;
import io.stackgate.testing.RegistryFront;
import io.stackgate.testing.Released;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What is pushed to a real registry, as oras reads it. */
class PublishingTest {
    private final Platform harbour = new Platform()
            .authored("app, plane: workload", settings("settings", "tide: low, ebb: low"), mounting("web", "keys"))
            .profile("tide: high")
            .bind("tide", "tide");
    private final RegistryFront front = new RegistryFront();
    private final Oras oras = new Oras(front.registry().newRepository());
    private final TestProject project = reachingTheRegistry();
    private final Client api = project.api().below("compositions/");

    @BeforeEach
    void commit() {
        project.commit(harbour.files());
    }

    @AfterEach
    void stop() {
        front.close();
    }

    @Test
    void orasReadsTheIndexItsBundlesTheReleaseAndTheirRecords() {
        Reply published = publish().ok();
        String index = published.at("/digest");
        String release = oras.digestOf("v1.release");
        String app = oras.digestOf("v1-app");

        assertThat(oras.digestOf("v1")).isEqualTo(index);
        assertThat(oras.manifest(index).get("manifests").findValuesAsString("digest"))
                .containsExactly(oras.digestOf("v1-profile"), app);
        assertThat(oras.manifest(index).at("/annotations/com.confighub.stack").stringValue())
                .isEqualTo("harbour");
        assertThat(unpacked(app, "app.yaml"))
                .isEqualTo(harbour.files().get("app.yaml").strip());
        assertThat(oras.attached(app, "receipt.json"))
                .singleElement()
                .extracting(receipt -> receipt.at("/spec/bundle/digest").stringValue())
                .isEqualTo(app);
        assertThat(published.at("/release")).isEqualTo(oras.uri(release));
        assertThat(unpacked(release, "harbour.yaml"))
                .contains("kind: Deployment")
                .doesNotContain("PlatformProfile");
        assertThat(oras.attached(release, "receipt.json"))
                .singleElement()
                .extracting(receipt -> receipt.at("/spec/source/indexDigest").stringValue())
                .isEqualTo(index);
        assertThat(oras.attached(index, "stack-record.json")).singleElement().satisfies(record -> {
            assertThat(record.at("/spec/manifest").stringValue()).isEqualTo(harbour.manifest());
            assertThat(record.at("/spec/releaseDigest").stringValue()).isEqualTo(release);
            assertThat(record.at("/spec/compositionVerdict"))
                    .isEqualTo(api.post("verdict?file=stack.yaml").json());
        });
    }

    @Test
    void theSameStackHasTheSameDigestsAgainAndAnywhere() {
        Reply first = publish().ok();
        List<String> tags = oras.tags();
        TestProject other = reachingTheRegistry();
        other.commit(harbour.files());
        Oras elsewhere = new Oras(front.registry().newRepository());

        assertThat(publish().ok().json()).isEqualTo(first.json());
        assertThat(oras.tags()).isEqualTo(tags);
        assertThat(oras.attached(first.at("/digest"), "stack-record.json")).hasSize(1);
        assertThat(other.api()
                        .post("compositions/publish?file=stack.yaml&to=oci://" + elsewhere.repository())
                        .ok()
                        .text())
                .isEqualTo(first.text()
                        .replace(oras.repository(), elsewhere.repository())
                        .replace("\"v1\"", "\"latest\""));
    }

    @Test
    void anIndexIsReadBackWithoutTheRepositoryAndThenWithoutTheRegistry() {
        Reply published = publish().ok();
        String index = "?index=" + published.at("/index");
        Client reader = reachingTheRegistry().api().below("compositions/");

        Reply certified = reader.post("certify" + index).ok();
        front.close();

        assertThat(certified.at("/compositionDigest")).isEqualTo(published.at("/compositionDigest"));
        assertThat(certified.each("/components", "/form")).containsExactly("render", "authored");
        assertThat(reader.post("gate" + index).ok().at("/accepted")).isEqualTo("1");
        assertThat(reader.post("sandbox" + index + "&wired=true").ok().text())
                .isEqualTo(api.post("sandbox?file=stack.yaml&wired=true").text());
        reader.post("certify?index=oci://" + oras.repository() + ":v1").refused(422, "a tag can move");
    }

    @ParameterizedTest(name = "with the referrers API: {0}")
    @ValueSource(booleans = {false, true})
    void otherBindingsGiveAnotherIndexAndEachReadsBackAsItWas(boolean referrersApi) {
        if (referrersApi) {
            front.listReferrers();
        }
        Reply before = publish().ok();
        project.commit(Platform.MANIFEST, harbour.bind("tide", "ebb").manifest());
        Reply after = publish().ok();
        String record =
                oras.attached(before.at("/digest"), "stack-record.json").get(0).toString();
        front.requests().clear();

        assertThat(after.at("/digest")).isNotEqualTo(before.at("/digest"));
        assertThat(after.json().get("components")).isEqualTo(before.json().get("components"));
        assertThat(oras.attached(oras.digestOf("v1.release"), "receipt.json"))
                .map(receipt -> receipt.at("/spec/source/indexDigest").stringValue())
                .containsExactlyInAnyOrder(before.at("/digest"), after.at("/digest"));
        assertThat(oras.tags().stream().noneMatch(tag -> tag.startsWith("sha256-")))
                .isEqualTo(referrersApi);
        if (!referrersApi) {
            oras.attach(after.at("/digest"), record);
        }
        Stream.of(before, after)
                .forEach(published -> assertThat(api.post("certify?index=" + published.at("/index"))
                                .ok()
                                .at("/compositionDigest"))
                        .isEqualTo(published.at("/compositionDigest")));
    }

    @Test
    void aCopyThatOrasMakesIsTheSameStack() {
        Reply published = publish().ok();
        Oras copy = new Oras(front.registry().newRepository());

        oras.copyTo(copy, "v1");

        assertThat(api.post("certify?index=" + copy.uri(published.at("/digest")))
                        .ok()
                        .at("/compositionDigest"))
                .isEqualTo(published.at("/compositionDigest"));
    }

    @Test
    void whatTheFirstReleasePublishedIsReadAndARecordOfALaterVersionIsNot() {
        oras.load(Released.FOLDER.resolve("stack.tar"));
        String index = oras.digestOf("v1");

        assertThat(api.post("certify?index=" + oras.uri(index)).ok().at("/compositionDigest"))
                .isEqualTo("sha256:342b067fd603b02b359d423b3ca943505f2e00757d114b765eee3bf975d28a84");
        api.post("gate?index=" + oras.uri(index)).ok();

        ObjectNode manifest = (ObjectNode) oras.manifest(index);
        String record = later(oras.attached(index, "stack-record.json").get(0));
        manifest.withObjectProperty("annotations")
                .put(IndexRecord.ANNOTATION, Digest.of(record).value());
        String laterIndex = oras.put("later", manifest.toString());
        oras.attach(laterIndex, record);
        api.post("certify?index=" + oras.uri(laterIndex)).refused(422, "recordVersion 2", "later release");

        String app = manifest.at("/manifests/1/digest").stringValue();
        project.commit("receipt.json", later(oras.attached(app, "receipt.json").get(0)));
        api.post(
                        "certify",
                        Platform.manifest(
                                "components: [{name: app, bundle: '" + oras.uri(app) + "', receipt: receipt.json}]"))
                .refused(422, "recordVersion 2", "later release");
    }

    @Test
    void everyPageOfReferrersIsRead() {
        front.listReferrers();
        String release = publish().ok().at("/release");
        project.commit(Platform.MANIFEST, harbour.bind("tide", "ebb").manifest());
        publish().ok();

        assertThat(new ReferrerRecords(front.registry().open(oras.repository()))
                        .of(PinnedReference.ofUri(release).orElseThrow().digest(), null))
                .hasSize(2);
    }

    @Test
    void anIndexThatDoesNotPinItsRecordNeedsExactlyOneThatFitsItsEntries() {
        Reply published = publish().ok();
        ObjectNode record = (ObjectNode)
                oras.attached(published.at("/digest"), "stack-record.json").get(0);
        ((ObjectNode) record.get("spec")).remove("compositionVerdict");
        record.at("/spec/components").forEach(component -> ((ObjectNode) component).remove("receipt"));
        String index = oras.put(
                "foreign",
                ((ObjectNode) oras.manifest(published.at("/digest")))
                        .without("annotations")
                        .toString());
        String request = "certify?index=" + oras.uri(index);

        oras.attach(
                index, record.toString().replace(published.at("/components/1/digest"), oras.digestOf("v1.release")));
        api.post(request).refused(422, "names the bundles in it");
        oras.attach(index, record.toString());
        assertThat(api.post(request).ok().at("/compositionDigest")).isEqualTo(published.at("/compositionDigest"));
        oras.attach(index, record.toString().replace("data.tide", "data.ebb"));
        api.post(request).refused(422, "several different manifests");
    }

    @Test
    void theSandboxPushesTheReleaseAloneWhichIsABundleLikeAnyOther() {
        Reply released = api.post("sandbox?file=stack.yaml&wired=true&out=oci://" + oras.repository() + ":flat")
                .ok();

        assertThat(oras.tags()).containsExactly("flat", released.at("/digest").replace(':', '-'));
        assertThat(unpacked(oras.digestOf("flat"), "harbour.yaml")).contains("tide: high");
        assertThat(released.each("/hubObjects", "")).containsExactly("PlatformProfile shared");
        assertThat(released.at("/indexDigest")).isEqualTo(publish().ok().at("/digest"));
        assertThat(api.post(
                                "certify",
                                Platform.manifest(
                                        "components: [{name: all, bundle: '" + released.at("/release") + "'}]"))
                        .ok()
                        .at("/objectCount"))
                .isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"publish?to=", "sandbox?out="})
    void nothingIsPushedForARefusedStackOrForSecretsUnasked(String route) {
        String request = route + "oci://" + oras.repository() + "&file=stack.yaml";
        project.commit(Platform.of(namespace("dock"))
                .render("other", namespace("dock"))
                .files());
        api.post(request).refused(422, "claimed by");
        project.commit("other.yaml", core("Secret", "keys"));
        api.post(request).refused(422, "Secret keys", "other.yaml", "allowSecrets");

        assertThat(front.requests()).isEmpty();
        api.post(request + "&allowSecrets=true").ok();
    }

    @ParameterizedTest
    @CsvSource({
        "403, oci://registry.example.test/app, setting registries",
        "422, harbour, no place to push to",
        "422, oci://registry.example.test/app@sha256:0, no place to push to",
        "422, oci://registry.example.test/App, lower case"
    })
    void theTargetIsATagOfAnAllowedRepository(int status, String target, String words) {
        api.post("publish?file=stack.yaml&to=" + target).refused(status, words);
    }

    @Test
    void theTagStaysWhereverAPushFails() {
        String first = publish().ok().at("/digest");
        project.commit("app.yaml", settings("settings", "tide: changed"));
        OciRepository repository = front.registry().open(oras.repository());
        AtomicInteger allowed = new AtomicInteger();
        front.failWhen(request -> request.matches("PUT .*/manifests/.*") && allowed.getAndDecrement() <= 0);

        int failures = 0;
        for (Reply reply = publish(); reply.status() != 200; reply = publish()) {
            reply.refused(502, "status 503");
            assertThat(repository.resolve("v1").orElseThrow().digest().value()).isEqualTo(first);
            allowed.set(++failures);
        }

        assertThat(failures).isGreaterThan(8);
        assertThat(api.post("certify?index=" + oras.uri(oras.digestOf("v1")))
                        .ok()
                        .at("/objectCount"))
                .isEqualTo("2");
    }

    private static String later(JsonNode record) {
        return record.toString().replace("\"recordVersion\":1", "\"recordVersion\":2");
    }

    private TestProject reachingTheRegistry() {
        return Service.shared()
                .mirrored(Allowed.NOTHING.reaching(front.registry().setting()));
    }

    private Reply publish() {
        return api.post("publish?file=stack.yaml&to=oci://" + oras.repository() + ":v1");
    }

    private String unpacked(String bundle, String file) {
        return Programs.run(oras.pull(bundle), "tar", "-xOf", "bundle.tar", file)
                .succeeded()
                .output();
    }
}
