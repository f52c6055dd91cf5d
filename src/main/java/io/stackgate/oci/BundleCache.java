package io.stackgate.oci;

import io.stackgate.document.Digest;
import io.stackgate.document.SourceFile;
import io.stackgate.problem.Faults;
import io.stackgate.problem.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One project's bundles on disk, by digest. Projects share nothing, or one could read what only another's credentials
 * can pull. What is read is hashed each time, and what is damaged is pulled again.
 */
public final class BundleCache {
    private static final int LAYER_BYTES = 64 << 20;
    private static final Archive ARCHIVE = new Archive(LAYER_BYTES, 10_000);
    private static final Pattern LAYER_TITLE = Pattern.compile(".*\\.(tar|tar\\.gz|tgz)");

    private final Path folder;
    private final List<Registry> registries;

    public BundleCache(Path folder, List<Registry> registries) {
        this.folder = folder;
        this.registries = registries;
    }

    /** A repository that the project may reach. */
    public OciRepository repository(String name) {
        return OciRepository.of(registries, name);
    }

    /** Hands a bundle's files to {@code verify}, and keeps the bundle only once that has returned. */
    public <T> T open(Pinned bundle, BiFunction<OciManifest, SortedMap<String, byte[]>, T> verify) {
        OciRepository repository = repository(bundle.repository());
        OciManifest manifest = manifest(bundle);
        Descriptor descriptor = manifest.layers().stream()
                .filter(layer ->
                        layer.title().filter(LAYER_TITLE.asMatchPredicate()).isPresent())
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        bundle + " has no layer titled *.tar, *.tar.gz or *.tgz. Name a configuration bundle."));
        byte[] layer = kept(descriptor.digest()).orElseGet(() -> repository.read(descriptor, LAYER_BYTES));
        T verified = verify.apply(manifest, ARCHIVE.unpack(layer));
        keep(descriptor.digest().hex(), layer);
        keep(bundle.digest().hex(), manifest.bytes());
        return verified;
    }

    public OciManifest manifest(Pinned content) {
        OciRepository repository = repository(content.repository());
        return kept(content.digest()).map(OciManifest::parse).orElseGet(() -> repository.manifest(content.digest()));
    }

    /** The attached document that {@code accept} first makes something of. It is asked for once, and then kept. */
    public <T> Optional<T> attached(Pinned subject, @Nullable Digest wanted, Function<SourceFile, Optional<T>> accept) {
        OciRepository repository = repository(subject.repository());
        String name =
                subject.digest().hex() + "-" + Digest.of(subject + " " + wanted).hex() + ".json";
        Optional<T> known = read(name)
                .filter(bytes -> wanted == null || Digest.of(bytes).equals(wanted))
                .flatMap(bytes ->
                        new Faults().attempt(() -> accept.apply(new SourceFile("the record of " + subject, bytes))))
                .flatMap(result -> result);
        if (known.isPresent()) {
            return known;
        }
        for (SourceFile record : new Records(repository).of(subject.digest(), wanted)) {
            Optional<T> result = accept.apply(record);
            if (result.isPresent()) {
                keep(name, record.bytes());
                return result;
            }
        }
        return Optional.empty();
    }

    private Optional<byte[]> kept(Digest digest) {
        return read(digest.hex()).filter(bytes -> Digest.of(bytes).equals(digest));
    }

    private Optional<byte[]> read(String name) {
        try {
            return Optional.of(Files.readAllBytes(folder.resolve(name)));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void keep(String name, byte[] content) {
        if (read(name).filter(kept -> Arrays.equals(kept, content)).isPresent()) {
            return;
        }
        try {
            Path draft = Files.createTempFile(Files.createDirectories(folder), "draft-", null);
            try {
                Files.move(Files.write(draft, content), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
