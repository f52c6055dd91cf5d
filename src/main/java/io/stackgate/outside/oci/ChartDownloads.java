package io.stackgate.outside.oci;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.transfer.BoundedHttpExchange;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import tools.jackson.core.JacksonException;

/** Fetches packaged charts. Helm is not asked to, because it would go wherever an index or a redirect sends it. */
final class ChartDownloads {
    private static final Set<String> LAYER_TYPES =
            Set.of("application/vnd.cncf.helm.chart.content.v1.tar+gzip", "application/tar+gzip");
    private static final int REDIRECTS = 5;
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final List<Registry> registries;
    private final AllowedUrls allowed;

    ChartDownloads(List<Registry> registries) {
        this.registries = registries;
        this.allowed = new AllowedUrls(registries);
    }

    /** Refuses a repository that the project may not reach. Nothing is sent until the download is asked for. */
    Supplier<byte[]> prepare(String repository, ChartArchive chart) {
        String folder = repository.replaceFirst("/*$", "/");
        if (folder.startsWith(PinnedReference.SCHEME)) {
            OciRepository source = open(folder + chart.name());
            return () -> pull(source, chart);
        }
        URI index = resolve(URI.create(""), folder + "index.yaml");
        allowed.require(index);
        return () -> download(index, chart);
    }

    private OciRepository open(String uri) {
        return OciRepository.of(registries, uri.substring(PinnedReference.SCHEME.length()))
                .confinedTo(allowed);
    }

    private static byte[] pull(OciRepository source, ChartArchive chart) {
        // A tag cannot hold a plus sign.
        Descriptor layer =
                source.find(chart.version().replace('+', '_')).orElseThrow(ChartDownloads::absent).layers().stream()
                        .filter(candidate -> LAYER_TYPES.contains(candidate.mediaType()))
                        .findFirst()
                        .orElseThrow(
                                () -> Problem.invalid(
                                        "What the registry holds under that name is not a Helm chart. Publish it with 'helm push'."));
        return source.read(layer, ChartArchive.LARGEST);
    }

    private byte[] download(URI index, ChartArchive chart) {
        ChartIndex.Release release = lookUp(index, chart);
        String url = release.url().orElseThrow(ChartDownloads::absent);
        if (url.startsWith(PinnedReference.SCHEME)) {
            return pull(open(url.replaceFirst(":[^:/]+$", "")), chart);
        }
        ByteArrayOutputStream archive = new ByteArrayOutputStream();
        get(resolve(index, url), archive, ChartArchive.LARGEST);
        byte[] bytes = archive.toByteArray();
        String listed = requireNonNullElse(release.digest(), "").replaceFirst("^sha256:", "");
        if (!listed.isEmpty() && !listed.equalsIgnoreCase(Digest.of(bytes).hex())) {
            throw failure(
                    index,
                    "lists another digest than that of the archive, which is " + Digest.of(bytes)
                            + ". Publish the chart and the index again.");
        }
        return bytes;
    }

    private ChartIndex.Release lookUp(URI index, ChartArchive chart) {
        try {
            Path file = Files.createTempFile("stackgate-index-", null);
            try (OutputStream out = Files.newOutputStream(file)) {
                get(index, out, ChartIndex.LARGEST);
                return ChartIndex.find(file, chart).orElseThrow(ChartDownloads::absent);
            } catch (JacksonException e) {
                throw failure(index, "is not the index of a chart repository. Check the dependency's repository.");
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void get(URI first, OutputStream sink, int limit) {
        URI address = first;
        for (int hops = 0; hops <= REDIRECTS; hops++) {
            AllowedUrls.Target target = allowed.require(address);
            HttpResponse<Boolean> reply = send(target, sink, limit);
            int status = reply.statusCode();
            if (!reply.body()) {
                throw new Problem(
                        ErrorCode.TOO_LARGE,
                        shown(address) + " is larger than the limit of " + Wording.mebibytes(limit)
                                + ". Commit the dependency in the chart's charts/ folder.");
            }
            if (status == 200) {
                return;
            }
            Optional<String> location = reply.headers().firstValue("Location");
            if (status / 100 != 3 || location.isEmpty()) {
                throw failure(
                        target.uri(),
                        "answered with the status " + status + ". Check "
                                + (status == 401 || status == 403
                                        ? "the credentials for " + target.registry()
                                                + " in the project's setting registries."
                                        : "that the repository is up, and holds the chart."));
            }
            address = resolve(target.uri(), location.get());
        }
        throw failure(first, "redirects more than " + REDIRECTS + " times. Check the repository's address.");
    }

    private static HttpResponse<Boolean> send(AllowedUrls.Target target, OutputStream sink, int limit) {
        HttpRequest.Builder request = HttpRequest.newBuilder(target.uri());
        target.registry().basicCredentials().ifPresent(login -> request.header("Authorization", "Basic " + login));
        try {
            return BoundedHttpExchange.send(
                    request.build(), status -> status == 200 ? sink : OutputStream.nullOutputStream(), limit, TIMEOUT);
        } catch (IOException e) {
            throw failure(
                    target.uri(),
                    "cannot be reached: " + e.getMessage()
                            + ". Check that it is up, and its address in the project's setting registries.");
        }
    }

    private static URI resolve(URI base, String reference) {
        try {
            return base.resolve(new URI(reference));
        } catch (URISyntaxException e) {
            throw Problem.invalid("Its repository, or an address that the repository gives, is not a URL ("
                    + e.getReason() + "). Check the dependency's repository.");
        }
    }

    private static Problem absent() {
        return Problem.invalid(
                "Its repository does not have that version. Check the chart's name and version; for a dependency, run 'helm dependency update' and commit the lock.");
    }

    private static Problem failure(URI address, String what) {
        return new Problem(ErrorCode.REMOTE_FAILED, shown(address) + " " + what);
    }

    /** Without the query, which in a signed URL is a credential. */
    private static String shown(URI address) {
        return address.getScheme() + "://" + address.getRawAuthority() + address.getRawPath();
    }
}
