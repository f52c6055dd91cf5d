package io.stackgate.outside.oci;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import java.nio.file.Path;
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
    private static final int LAYER_BYTES = Limits.PAYLOAD.bytes();
    private static final Archive ARCHIVE = new Archive(LAYER_BYTES, 10_000);
    private static final Pattern LAYER_TITLE = Pattern.compile(".*\\.(tar|tar\\.gz|tgz)");

    private final BlobCache blobs;
    private final List<Registry> registries;

    public BundleCache(Path folder, List<Registry> registries) {
        this.blobs = new BlobCache(folder);
        this.registries = registries;
    }

    /** A repository that the project may reach. */
    public OciRepository repository(String name) {
        return OciRepository.of(registries, name);
    }

    /** Hands a bundle's files to {@code verify}, and keeps the bundle only once that has returned. */
    public <T> T open(PinnedReference bundle, BiFunction<OciManifest, SortedMap<String, byte[]>, T> verify) {
        OciRepository repository = repository(bundle.repository());
        OciManifest manifest = manifest(bundle);
        byte[] layer = blob(repository, layerOfFiles(bundle, manifest));
        T verified = verify.apply(manifest, ARCHIVE.unpack(layer));
        blobs.keep(layer);
        keep(manifest);
        return verified;
    }

    public OciManifest manifest(PinnedReference content) {
        OciRepository repository = repository(content.repository());
        return blobs.kept(content.digest())
                .map(OciManifest::parse)
                .orElseGet(() -> repository.manifest(content.digest()));
    }

    /** For a manifest or an index whose content has been found sound. */
    public void keep(OciManifest manifest) {
        blobs.keep(manifest.bytes());
    }

    /** The titles of what a bundle carries beside its layer of files. */
    public static List<String> otherLayers(PinnedReference bundle, OciManifest manifest) {
        Descriptor files = layerOfFiles(bundle, manifest);
        return manifest.layers().stream()
                .filter(layer -> !layer.equals(files))
                .map(layer -> layer.title().orElse(layer.digest().value()))
                .toList();
    }

    /** Stores a bundle elsewhere, byte for byte. Its own registry is asked only for what is not kept. */
    public void copy(PinnedReference bundle, OciRepository target) {
        OciRepository source = repository(bundle.repository());
        target.push(manifest(bundle), blob -> blob(source, blob));
    }

    /**
     * The attached document that {@code accept} first makes something of. It is asked for once, and then kept. What
     * {@code accept} throws counts only if no other document will do.
     */
    public <T> Optional<T> attached(
            PinnedReference subject, @Nullable Digest wanted, Function<SourceFile, Optional<T>> accept) {
        OciRepository repository = repository(subject.repository());
        String note = Digest.of(subject + " " + wanted).hex() + ".attached";
        Optional<T> known = blobs.named(note)
                .filter(bytes -> wanted == null || Digest.of(bytes).equals(wanted))
                .flatMap(bytes -> accept.apply(new SourceFile("the record of " + subject, bytes)));
        if (known.isPresent()) {
            return known;
        }
        Faults faults = new Faults();
        for (SourceFile record : new ReferrerRecords(repository).of(subject.digest(), wanted)) {
            Optional<T> result = faults.attempt(() -> accept.apply(record)).flatMap(accepted -> accepted);
            if (result.isPresent()) {
                blobs.keepAs(note, record.bytes());
                return result;
            }
        }
        faults.throwIfAny();
        return Optional.empty();
    }

    private static Descriptor layerOfFiles(PinnedReference bundle, OciManifest manifest) {
        return manifest.layers().stream()
                .filter(layer ->
                        layer.title().filter(LAYER_TITLE.asMatchPredicate()).isPresent())
                .findFirst()
                .orElseThrow(() -> Problem.invalid(
                        bundle + " has no layer titled *.tar, *.tar.gz or *.tgz. Name a configuration bundle."));
    }

    private byte[] blob(OciRepository repository, Descriptor blob) {
        return blobs.kept(blob.digest()).orElseGet(() -> repository.read(blob, LAYER_BYTES));
    }
}
