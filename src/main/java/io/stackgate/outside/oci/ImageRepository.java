package io.stackgate.outside.oci;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import java.net.http.HttpRequest;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** One repository of container images. It remembers its login and the registry's last answers, so that asking again is cheap for both. */
public final class ImageRepository {
    private static final int LARGEST_CONFIGURATION = 1 << 20;
    private static final int LONGEST_ANNOTATION = 300;
    private static final int ROUND = 50;
    private static final String SOURCE = "org.opencontainers.image.source";
    private static final String REVISION = "org.opencontainers.image.revision";

    /** An image or, with several platforms, their index, and what it says it was built from. */
    public record Described(
            Digest digest,
            @Nullable String source,
            @Nullable String revision) {}

    private record Listing(String etag, List<String> tags) {}

    private final OciRepository repository;
    private @Nullable Listing listing;

    /** {@code name} may be short for one on Docker Hub, such as nginx. */
    public ImageRepository(List<Registry> allowed, String name) {
        repository = OciRepository.of(allowed, fullName(name));
    }

    public static String fullName(String name) {
        String withHost = name.matches("(localhost|[^/]*[.:][^/]*)/.*") ? name : "docker.io/" + name;
        return withHost.replaceFirst("^(index|registry-1)\\.docker\\.io/", "docker.io/")
                .replaceFirst("^docker\\.io/([^/]+)$", "docker.io/library/$1");
    }

    /** A repository to which nothing has been pushed has none. */
    public synchronized List<String> tags() {
        RegistrySession session = repository.session();
        HttpRequest.Builder request = session.request("tags/list?n=1000");
        Listing known = listing;
        RegistrySession.Answer first =
                session.send(known == null ? request : request.header("If-None-Match", known.etag));
        if (known != null && first.status() == RegistrySession.NOT_MODIFIED) {
            listing = first.header("Link").isEmpty() ? known : null;
            return listing == null ? tags() : known.tags;
        } else if (first.status() == 404) {
            return List.of();
        }
        List<RegistrySession.Answer> pages = session.pages(session.require(first, "list its tags"));
        List<String> tags = pages.stream()
                .flatMap(page -> Nodes.texts(page.json().path("tags")))
                .toList();
        // A page that is full stays the same when another follows it, and registries fill theirs at round numbers.
        listing = pages.size() == 1
                        && tags.size() % ROUND != 0
                        && !first.header("ETag").isEmpty()
                ? new Listing(first.header("ETag"), tags)
                : null;
        return tags;
    }

    /** Asks without fetching the manifest, which Docker Hub would count as a pull. */
    public synchronized Optional<Digest> digestOf(String tag) {
        RegistrySession session = repository.session();
        RegistrySession.Answer answer = session.send(session.request("manifests/" + tag)
                .header("Accept", OciManifest.MEDIA_TYPES)
                .method("HEAD", HttpRequest.BodyPublishers.noBody()));
        if (answer.status() == 404) {
            return Optional.empty();
        }
        String digest = session.require(answer, "look up the tag " + tag).header("Docker-Content-Digest");
        return digest.matches(PinnedReference.DIGEST)
                ? Optional.of(new Digest(digest))
                : repository.resolve(tag).map(PinnedReference::digest);
    }

    /** {@code reference} is a tag or a digest. An annotation is looked for on the index, on its first image, and among that one's labels. */
    public synchronized Optional<Described> describe(String reference) {
        return repository.find(reference).map(top -> {
            if (reference.startsWith("sha256:")
                    && !reference.equals(top.digest().value())) {
                throw repository
                        .session()
                        .failure("sent other content for " + reference + ". Publish the image again.");
            }
            Supplier<OciManifest> image = SingletonSupplier.of(() -> top.children().stream()
                    .findFirst()
                    .map(child -> repository.manifest(child.digest()))
                    .orElse(top));
            Supplier<JsonNode> labels = SingletonSupplier.of(() -> labelsOf(image.get()));
            Function<String, @Nullable String> said = key -> top.annotation(key)
                    .or(() -> image.get().annotation(key))
                    .or(() -> labels.get().path(key).stringValueOpt())
                    .map(text -> Wording.cut(Wording.oneLine(Redaction.urls(text)), LONGEST_ANNOTATION))
                    .orElse(null);
            return new Described(top.digest(), said.apply(SOURCE), said.apply(REVISION));
        });
    }

    /** They only adorn a Release, so an image whose configuration cannot be read has none. */
    private JsonNode labelsOf(OciManifest image) {
        try {
            return image.blobs().stream()
                    .findFirst()
                    .filter(blob -> blob.mediaType().matches(".*(config|container\\.image)\\.v1\\+json"))
                    .map(blob -> JsonMapper.shared()
                            .readTree(repository.read(blob, LARGEST_CONFIGURATION))
                            .at("/config/Labels"))
                    .orElseGet(Nodes::object);
        } catch (Problem | JacksonException unreadable) {
            return Nodes.object();
        }
    }
}
