package io.stackgate.kinds.frontend;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.CredentialProvider;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.RemoteClients;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.SiteBundle;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.http.MediaTypeFactory;
import org.springframework.util.DigestUtils;

/** The files that a bucket should hold, by key: those of the bundle, and the runtime configuration. */
record Site(PinnedReference bundle, SortedMap<String, Path> files) {
    static final String INDEX = "index.html";
    static final String CONFIGURATION = "runtime-config.json";

    /** What Spring's table lacks, or means something else by. */
    private static final Map<String, String> TYPES =
            Map.of("map", "application/json", "webmanifest", "application/manifest+json");

    static Site pull(Frontend.Inputs inputs, Frontend.@Nullable Pull pull, EffectContext effect) {
        PinnedReference bundle = PinnedReference.parse(inputs.bundle())
                .orElseThrow(
                        () -> Problem.invalid(
                                "spec.inputs.bundle is " + Wording.quote(inputs.bundle())
                                        + ", which names no digest. Write it as repository@sha256:<hex>, or take it from a ViteOciBundle's artifact."));
        CredentialProvider provider = pull == null ? null : pull.credentialProvider();
        OciRepository repository = RemoteClients.repository(effect, bundle.repository(), provider);
        try {
            SortedMap<String, Path> files = SiteBundle.pull(
                    repository, bundle.digest(), effect.workspace().root());
            if (!files.containsKey(INDEX)) {
                throw Problem.invalid("It holds no " + INDEX + ". Have the build write one into dist.");
            }
            byte[] configuration =
                    JsonWriter.indented(Binder.write(inputs.runtimeConfig())).getBytes(UTF_8);
            files.put(CONFIGURATION, effect.workspace().write(CONFIGURATION, configuration));
            return new Site(bundle, files);
        } catch (Problem problem) {
            throw problem.about("The bundle " + bundle);
        }
    }

    Path file(String key) {
        return requireNonNull(files.get(key));
    }

    byte[] read(String key) {
        return Uncheck.get(() -> Files.readAllBytes(file(key)));
    }

    byte[] md5(String key) {
        try (InputStream content = Files.newInputStream(file(key))) {
            return DigestUtils.md5Digest(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String contentType(String key) {
        return Optional.ofNullable(TYPES.get(key.substring(key.lastIndexOf('.') + 1)))
                .or(() -> MediaTypeFactory.getMediaType(key).map(MediaType::toString))
                .orElse(MediaType.APPLICATION_OCTET_STREAM_VALUE);
    }

    /** These two keep their names from one release to the next, so a browser has to ask for them again. */
    static @Nullable String cacheControl(String key) {
        return switch (key) {
            case INDEX -> "no-cache";
            case CONFIGURATION -> "no-store";
            default -> null;
        };
    }
}
