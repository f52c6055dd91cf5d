package io.stackgate.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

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
        byte[] layer = blob(repository, layerOfFiles(bundle, manifest));
        T verified = verify.apply(manifest, ARCHIVE.unpack(layer));
        keep(layer);
        keep(manifest);
        return verified;
    }

    public OciManifest manifest(Pinned content) {
        OciRepository repository = repository(content.repository());
        return kept(content.digest()).map(OciManifest::parse).orElseGet(() -> repository.manifest(content.digest()));
    }

    /** For a manifest or an index whose content has been found sound. */
    public void keep(OciManifest manifest) {
        keep(manifest.bytes());
    }

    /** The titles of what a bundle carries beside its layer of files. */
    public static List<String> otherLayers(Pinned bundle, OciManifest manifest) {
        Descriptor files = layerOfFiles(bundle, manifest);
        return manifest.layers().stream()
                .filter(layer -> !layer.equals(files))
                .map(layer -> layer.title().orElse(layer.digest().value()))
                .toList();
    }

    /** Stores a bundle elsewhere, byte for byte. Its own registry is asked only for what is not kept. */
    public void copy(Pinned bundle, OciRepository target) {
        OciRepository source = repository(bundle.repository());
        target.push(manifest(bundle), blob -> blob(source, blob));
    }

    /**
     * The attached document that {@code accept} first makes something of. It is asked for once, and then kept. What
     * {@code accept} throws counts only if no other document will do.
     */
    public <T> Optional<T> attached(Pinned subject, @Nullable Digest wanted, Function<SourceFile, Optional<T>> accept) {
        OciRepository repository = repository(subject.repository());
        // Holds the digest of the document, so that this too is hashed whenever it is read.
        String note = Digest.of(subject + " " + wanted).hex() + ".attached";
        Optional<T> known = read(note)
                .map(bytes -> new Digest(new String(bytes, UTF_8)))
                .filter(noted -> noted.value().matches(Pinned.DIGEST) && (wanted == null || noted.equals(wanted)))
                .flatMap(this::kept)
                .flatMap(bytes -> accept.apply(new SourceFile("the record of " + subject, bytes)));
        if (known.isPresent()) {
            return known;
        }
        Faults faults = new Faults();
        for (SourceFile record : new Records(repository).of(subject.digest(), wanted)) {
            Optional<T> result = faults.attempt(() -> accept.apply(record)).flatMap(accepted -> accepted);
            if (result.isPresent()) {
                keep(note, keep(record.bytes()).value().getBytes(UTF_8));
                return result;
            }
        }
        faults.throwIfAny();
        return Optional.empty();
    }

    private static Descriptor layerOfFiles(Pinned bundle, OciManifest manifest) {
        return manifest.layers().stream()
                .filter(layer ->
                        layer.title().filter(LAYER_TITLE.asMatchPredicate()).isPresent())
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        bundle + " has no layer titled *.tar, *.tar.gz or *.tgz. Name a configuration bundle."));
    }

    private byte[] blob(OciRepository repository, Descriptor blob) {
        return blob.digest().equals(OciManifest.NO_CONFIG.digest())
                ? OciManifest.EMPTY.getBytes(UTF_8)
                : kept(blob.digest()).orElseGet(() -> repository.read(blob, LAYER_BYTES));
    }

    private Digest keep(byte[] content) {
        Digest digest = Digest.of(content);
        keep(digest.hex(), content);
        return digest;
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
