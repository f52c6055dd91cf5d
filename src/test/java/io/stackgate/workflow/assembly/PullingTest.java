package io.stackgate.workflow.assembly;

import static io.stackgate.testing.Kube.core;
import static io.stackgate.testing.Kube.namespace;
import static io.stackgate.testing.Kube.settings;
import static io.stackgate.testing.Kube.stream;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.outside.oci.Registry;
import io.stackgate.project.settings.DataDirectory;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Client;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Platform;
import io.stackgate.testing.Programs;
import io.stackgate.testing.RegistryFront;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Bundles that oras has pushed to a real registry. */
class PullingTest {
    private static final String CONTENT = stream(namespace("dock"), settings("dock/a", "size: small"));
    private static final Map<String, String> FILES = Map.of("app.yaml", CONTENT);
    private static final String LISTED =
            "{path: app.yaml, sha256: '" + Digest.of(CONTENT).hex() + "'}";
    private static final String WRONG =
            LISTED.replace(Digest.of(CONTENT).hex(), Digest.of("other").hex());

    private final RegistryFront front = new RegistryFront();
    private final Oras oras = new Oras(front.registry().newRepository());
    private final TestProject project =
            Service.shared().mirrored(Allowed.NOTHING.reaching(front.registry().setting()));

    @AfterEach
    void stop() {
        front.close();
    }

    @Test
    void bothDialectsOfReceiptAreRead() throws IOException {
        String digest = push(Oras.tar(FILES));
        String catalog = receipt(
                "manifestDigest: '%s', reference: 'registry.example.test/app:v1', files: [%s, {path: docs/guide.md, role: space-guide, sha256: '0'}]"
                        .formatted(digest, LISTED.replace("path: ", "role: rendered object set, path: configs/app/")));

        assertThat(certify(digest, catalog).ok().at("/objectCount")).isEqualTo("2");
        assertThat(certify(digest, asJson(digest, LISTED)).ok().at("/components/0/digest"))
                .isEqualTo(digest);
    }

    @Test
    void aBundleAndItsAttachedReceiptArePulledOnce() throws IOException {
        String digest = push(Oras.tar(FILES));
        certify(oras.uri(digest)).refused(422, "No receipt is attached", "component app");
        oras.attach(digest, "{\"kind\": \"Signature\"}");
        oras.attach(digest, asJson(digest, LISTED));
        Reply pulled = certify(oras.uri(digest)).ok();

        front.close();

        assertThat(certify(oras.uri(digest)).ok().json()).isEqualTo(pulled.json());
        certify(digest, asJson(digest, WRONG)).refused(422, "Hash mismatch");
    }

    @Test
    void whateverIsDamagedInTheCacheIsPulledAgain() throws IOException {
        String other = namespace("pier");
        String digest = push(Oras.tar(Map.of("app.yaml", CONTENT, "other.yaml", other)));
        oras.attach(
                digest,
                asJson(
                        digest,
                        LISTED + ", {path: other.yaml, sha256: '"
                                + Digest.of(other).hex() + "'}"));
        Reply pulled = certify(oras.uri(digest)).ok();

        assertThat(cached()).isNotEmpty();
        for (Path file : cached()) {
            byte[] sound = Files.readAllBytes(file);
            Files.writeString(file, asJson(digest, LISTED));

            assertThat(certify(oras.uri(digest)).ok().json()).isEqualTo(pulled.json());
            assertThat(file).hasBinaryContent(sound);
        }
    }

    @Test
    void aMirrorIsAskedInPlaceOfTheRegistryAndTakesNoPush() throws IOException {
        String digest = push(Oras.tar(FILES));
        oras.attach(digest, asJson(digest, LISTED));
        String distant = "127.0.0.1:" + Programs.freePort() + "/vendor";
        Client api = Service.shared()
                .mirrored(Allowed.NOTHING.reaching(Registry.of(
                        distant, null, null, "http://" + front.registry().host() + "/tests")))
                .api();
        String manifest = manifest(oras.uri(digest).replace(front.registry().host() + "/tests", distant), "");

        assertThat(api.post("compositions/certify", manifest).ok().at("/objectCount"))
                .isEqualTo("2");
        api.post("compositions/publish?to=oci://" + distant + "/stack", manifest)
                .refused(403, "read through a mirror");
    }

    @Test
    void whatTheReceiptLeavesOutIsNamedAndNotRendered() throws IOException {
        String digest = oras.push(Map.of(
                "app.tar.gz",
                Oras.tar(Map.of("app.yaml", CONTENT, "extra.yaml", namespace("pier"))),
                "notes.txt",
                "More.".getBytes(UTF_8)));
        oras.attach(digest, asJson(digest, LISTED));

        assertThat(certify(oras.uri(digest)).ok().each("/checks/9/findings", "/path"))
                .containsExactly("extra.yaml", "notes.txt");
        assertThat(project.api()
                        .post("compositions/sandbox", manifest(oras.uri(digest), ""))
                        .ok()
                        .text())
                .contains("dock")
                .doesNotContain("pier");
    }

    @Test
    void aSecretIsNotPublishedBecauseNoReceiptListsIt() throws IOException {
        String digest = push(Oras.tar(Map.of("app.yaml", CONTENT, "extra.yaml", core("Secret", "keys"))));
        oras.attach(digest, asJson(digest, LISTED));

        project.api()
                .post(
                        "compositions/publish?to=oci://" + front.registry().newRepository(),
                        manifest(oras.uri(digest), ""))
                .refused(422, "Secret keys", "extra.yaml", "allowSecrets");
    }

    @Test
    void aBundleIsPublishedFromTheCacheUnderItsOwnDigest() throws IOException {
        String digest = push(Oras.tar(FILES));
        Reply certified = certify(digest, asJson(digest, LISTED)).ok();
        front.failWhen(request ->
                request.contains(oras.repository().substring(oras.repository().indexOf('/')) + "/"));
        Oras target = new Oras(front.registry().newRepository());

        Reply published = project.api()
                .post(
                        "compositions/publish?to=oci://" + target.repository(),
                        manifest(oras.uri(digest), "receipt: receipt.yaml"))
                .ok();

        assertThat(target.digestOf("latest-app")).isEqualTo(digest);
        assertThat(target.pull(digest).resolve("app.tar.gz")).isNotEmptyFile();
        assertThat(project.api()
                        .post("compositions/certify?index=" + published.at("/index"))
                        .ok()
                        .at("/compositionDigest"))
                .isEqualTo(certified.at("/compositionDigest"));
    }

    @Test
    void aReceiptThatDoesNotFitLeavesTheCacheClean() throws IOException {
        String digest = push(Oras.tar(FILES));

        certify(digest, asJson(digest, WRONG)).refused(422, "Hash mismatch", "'app.yaml'", "receipt.yaml");
        certify(digest, asJson(Digest.of("other").value(), LISTED)).refused(422, "The receipt is for the digest");
        certify(digest, receipt("reference: '" + oras.uri(Digest.of("other").value()) + "'"))
                .refused(422, "The receipt is for the digest");
        certify(digest, asJson(digest, LISTED.replace("app.yaml", "absent.yaml")))
                .refused(422, "lacks 'absent.yaml'");
        certify(digest, asJson(digest, LISTED.replace("path:", "role: guide, path:")))
                .refused(422, "lists no configuration file");
        certify(digest, namespace("dock")).refused(422, "not a CertifiedBundleReceipt");
        assertThat(cached()).isEmpty();
    }

    @Test
    void anAttachedReceiptThatIsWrongIsNotKeptAndHidesNoRightOne() throws IOException {
        String digest = push(Oras.tar(FILES));
        String right = asJson(digest, LISTED);
        // Records are tried in the order of their digests.
        String wrong = Stream.iterate(asJson(digest, WRONG), text -> text + " ")
                .filter(text -> Digest.of(text).hex().compareTo(Digest.of(right).hex()) < 0)
                .findFirst()
                .orElseThrow();
        oras.attach(digest, wrong);
        certify(oras.uri(digest)).refused(422, "Hash mismatch");
        assertThat(cached()).isEmpty();

        oras.attach(digest, right);

        certify(oras.uri(digest)).ok();
    }

    static Stream<Arguments> aLayerIsRefused() {
        TarArchiveEntry large = new TarArchiveEntry("large");
        large.setSize(33 << 20);
        return Stream.of(
                arguments(422, "is a link", Oras.tar(FILES, new TarArchiveEntry("up", TarConstants.LF_SYMLINK))),
                arguments(422, "is a link", Oras.tar(FILES, new TarArchiveEntry("same", TarConstants.LF_LINK))),
                arguments(422, "must stay inside", Oras.tar(FILES, new TarArchiveEntry("../outside"))),
                arguments(422, "must stay inside", Oras.tar(FILES, new TarArchiveEntry("/outside", true))),
                arguments(413, "limit of 32 MiB", Oras.tar(FILES, large)),
                arguments(422, "cannot be read", Arrays.copyOf(Oras.tar(FILES), 60)));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void aLayerIsRefused(int status, String words, byte[] layer) throws IOException {
        String digest = push(layer);

        certify(digest, asJson(digest, LISTED)).refused(status, words, "component app");
        assertThat(cached()).isEmpty();
    }

    @Test
    void anArtifactOfAnotherSortIsRefused() throws IOException {
        String digest = oras.push(Map.of("notes.txt", "Hello.".getBytes(UTF_8)));

        certify(digest, asJson(digest, LISTED)).refused(422, "no layer titled");
        project.api().post("compositions/certify?index=" + oras.uri(digest)).refused(422, "has no StackIndexRecord");
        assertThat(cached()).isEmpty();
    }

    @Test
    void aRegistryMustBeAllowedUpAndHoldTheDigest() throws IOException {
        String digest = push(Oras.tar(FILES));
        String receipt = receipt("files: [" + LISTED + "]");

        certify(oras.uri(digest)
                        .replace(front.registry().host(), LocalRegistry.shared().host()))
                .refused(403, "setting registries", "component app");
        certify(Digest.of("absent").value(), receipt).refused(502, "status 404", "component app");
        front.failWhen(request -> request.contains("/blobs/"));
        certify(digest, receipt).refused(502, "status 503");
        front.close();
        assertThat(certify(digest, receipt).refused(502, "cannot be reached").header("Retry-After"))
                .isNotEmpty();
        assertThat(cached()).isEmpty();
    }

    private String push(byte[] layer) throws IOException {
        return oras.push(Map.of("app.tar.gz", layer));
    }

    private Reply certify(String uri) {
        return project.api().post("compositions/certify", manifest(uri, ""));
    }

    private Reply certify(String digest, String receipt) {
        project.commit("receipt.yaml", receipt);
        return project.api().post("compositions/certify", manifest(oras.uri(digest), "receipt: receipt.yaml"));
    }

    private List<Path> cached() throws IOException {
        Path folder = Service.shared().bean(DataDirectory.class).resolve("bundles/" + project.name());
        try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
            return files.toList();
        }
    }

    private static String manifest(String uri, String fields) {
        return Platform.manifest("components: [{name: app, bundle: '" + uri + "', " + fields + "}]");
    }

    private static String receipt(String bundle) {
        return "apiVersion: " + StackManifest.EVIDENCE + "\nkind: CertifiedBundleReceipt\nspec: {bundle: {" + bundle
                + "}}\n";
    }

    private static String asJson(String digest, String files) {
        return SourceFile.of("receipt", receipt("digest: '" + digest + "', files: [" + files + "]"))
                .document(Limits.AUTHORED)
                .tree()
                .toString();
    }
}
