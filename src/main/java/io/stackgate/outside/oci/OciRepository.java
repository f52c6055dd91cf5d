package io.stackgate.outside.oci;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.oci.RegistrySession.Answer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One repository of a registry, for one thread. All that is read by digest is checked against it. */
public final class OciRepository {
    private static final Pattern NAME = Pattern.compile(
            "(localhost|[a-z0-9-]+(\\.[a-z0-9-]+)+|[a-z0-9-]+(?=:))(:[0-9]{1,5})?(/[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*)+");
    private static final int LONGEST_NAME = 255;

    private final Registry registry;
    private final String name;
    private final RegistrySession session;

    private OciRepository(Registry registry, String name, @Nullable AllowedUrls confinement) {
        this.registry = registry;
        this.name = name;
        this.session = new RegistrySession(registry, name, confinement);
    }

    /** A repository such as {@code host/team/app}, if one of the allowed registries holds it. Nothing is sent yet. */
    public static OciRepository of(List<Registry> allowed, String name) {
        if (name.length() > LONGEST_NAME || !NAME.matcher(name).matches()) {
            throw Problem.invalid(
                    Wording.quote(name)
                            + " is not the name of a repository. Write it in lower case, with its registry and without a tag, such as registry.example.com/team/app.");
        }
        return new OciRepository(Registry.require(allowed, name), name, null);
    }

    public OciRepository withLogin(String username, String password) {
        return new OciRepository(Registry.of(registry.url(), username, password, registry.mirror()), name, null);
    }

    /** The same, but the registry's token service and storage must be allowed too, if they are on other hosts. */
    OciRepository confinedTo(AllowedUrls allowed) {
        return new OciRepository(registry, name, allowed);
    }

    RegistrySession session() {
        return session;
    }

    public Registry registry() {
        return registry;
    }

    public String name() {
        return name;
    }

    /** What a tag points to now. */
    public Optional<PinnedReference> resolve(String tag) {
        return find(tag).map(manifest -> new PinnedReference(name, manifest.digest()));
    }

    Optional<OciManifest> find(String tag) {
        Answer answer = askForManifest(tag);
        return answer.status() == 404 ? Optional.empty() : Optional.of(read(answer, tag));
    }

    /** What refers to a manifest, if the registry has the API for asking that. */
    Optional<List<OciManifest.Listed>> referrers(Digest subject) {
        Answer answer = session.sendHere(session.request("referrers/" + subject));
        if (answer.status() == 429 || (answer.status() >= 500 && answer.status() != 501)) {
            session.require(answer, "list referrers");
        }
        // Without the API, Artifactory answers 406, GHCR redirects to a web page, and others give 400, 401, 405 or a
        // page of their own.
        if (answer.status() != 200 || !answer.json().has("manifests")) {
            return Optional.empty();
        }
        return Optional.of(session.pages(answer).stream()
                .flatMap(page -> read(page, "referrers/" + subject).entries().stream())
                .toList());
    }

    public OciManifest manifest(Digest digest) {
        OciManifest manifest = read(askForManifest(digest.value()), digest.value());
        check(digest, manifest.digest());
        return manifest;
    }

    public void download(Descriptor blob, Path file) {
        try (OutputStream out = Files.newOutputStream(file)) {
            download(blob, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    byte[] read(Descriptor blob, int limit) {
        if (blob.size() > limit) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    new PinnedReference(name, blob.digest()) + " is larger than the limit of "
                            + Wording.mebibytes(limit) + ". Leave files out of it.");
        }
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        download(blob, content);
        return content.toByteArray();
    }

    private void download(Descriptor blob, OutputStream sink) {
        DigestOutputStream out = new DigestOutputStream(sink, Digest.hasher());
        session.require(
                session.download(session.request("blobs/" + blob.digest()), out, blob.size()),
                "send the blob " + blob.digest());
        check(blob.digest(), Digest.of(out.getMessageDigest()));
    }

    /** Stores an artifact under its digest alone. Each of its blobs is asked for only if the repository lacks it. */
    void push(OciManifest artifact, Function<Descriptor, byte[]> content) {
        for (Descriptor blob : artifact.blobs()) {
            boolean empty = blob.digest().equals(OciManifest.NO_CONFIG.digest());
            upload(
                    blob,
                    () -> empty
                            ? BodyPublishers.ofString(OciManifest.EMPTY)
                            : BodyPublishers.ofByteArray(content.apply(blob)));
        }
        tag(artifact.digest().value(), artifact);
    }

    /** Publishes one file as an artifact. */
    public PinnedReference push(
            String tag, String artifactType, Path file, String layerType, Map<String, String> annotations) {
        Descriptor layer = Descriptor.of(layerType, file);
        upload(OciManifest.NO_CONFIG, () -> BodyPublishers.ofString(OciManifest.EMPTY));
        upload(layer, () -> contentOf(file));
        return tag(tag, OciManifest.artifact(artifactType, layer, annotations));
    }

    /**
     * Copies an image, an index or an artifact byte for byte, so that its digest stays. A pull and a push by a container
     * engine would compress the layers anew.
     *
     * @param buffer a file that holds each blob on its way
     */
    public PinnedReference copy(OciRepository source, Digest digest, String tag, Path buffer) {
        OciManifest manifest = source.manifest(digest);
        for (Descriptor child : manifest.children()) {
            copy(source, child.digest(), child.digest().value(), buffer);
        }
        for (Descriptor blob : manifest.blobs()) {
            upload(blob, () -> {
                source.download(blob, buffer);
                return contentOf(buffer);
            });
        }
        return tag(tag, manifest);
    }

    private Answer askForManifest(String reference) {
        return session.send(session.request("manifests/" + reference).header("Accept", OciManifest.MEDIA_TYPES));
    }

    private OciManifest read(Answer answer, String reference) {
        JsonNode tree =
                session.require(answer, "send the manifest " + reference).json();
        if (tree.path("schemaVersion").asInt(0) != 2) {
            throw session.failure(
                    "sent no OCI manifest for " + reference + ". Check that the address is a registry's.");
        }
        return new OciManifest(tree.path("mediaType").asString(answer.header("Content-Type")), answer.body(), tree);
    }

    private void upload(Descriptor blob, Supplier<BodyPublisher> content) {
        Answer held = session.send(session.request("blobs/" + blob.digest()).method("HEAD", BodyPublishers.noBody()));
        if (held.status() == 200) {
            return;
        }
        BodyPublisher body = content.get();
        Answer opened = session.require(
                session.send(session.request("blobs/uploads/").POST(BodyPublishers.noBody())), "start an upload");
        URI target = RegistrySession.withQuery(session.location(opened), "digest=" + blob.digest());
        session.require(
                session.upload(HttpRequest.newBuilder(target)
                        .header("Content-Type", "application/octet-stream")
                        .PUT(body)),
                "store the blob " + blob.digest());
    }

    /** Stores a manifest whose content the repository holds, under a tag or under its own digest. */
    public PinnedReference tag(String reference, OciManifest manifest) {
        session.require(
                session.send(session.request("manifests/" + reference)
                        .header("Content-Type", manifest.mediaType())
                        .PUT(BodyPublishers.ofByteArray(manifest.bytes()))),
                "store the manifest " + reference);
        return new PinnedReference(name, manifest.digest());
    }

    private void check(Digest wanted, Digest received) {
        if (!wanted.equals(received)) {
            throw session.failure("sent content with the digest " + received + " for " + wanted
                    + ". Its storage is damaged: publish the content again.");
        }
    }

    private static BodyPublisher contentOf(Path file) {
        return Uncheck.get(() -> BodyPublishers.ofFile(file));
    }
}
