package io.stackgate.outside.oci;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;

/** The files of a built web front end, as an artifact with one layer. */
public final class SiteBundle {
    public static final String ARTIFACT_TYPE = "application/vnd.gitopsctr.frontend.v1";
    private static final String LAYER_TYPE = "application/vnd.gitopsctr.frontend.layer.v1.tar+gzip";
    private static final String FILE = "frontend-bundle.tar.gz";
    private static final Archive ARCHIVE = new Archive(1L << 30, 100_000);

    private SiteBundle() {}

    /** Packs a site into a file in the scratch folder. */
    public static Path pack(Path site, Path scratch) {
        Path archive = scratch.resolve(FILE);
        ARCHIVE.pack(site, archive);
        return archive;
    }

    public static PinnedReference push(
            OciRepository repository, String tag, Path archive, Revision source, Digest inputHash) {
        Map<String, String> annotations = Map.of(
                "org.opencontainers.image.revision", source.toString(), "dev.gitopsctr.input-hash", inputHash.value());
        return repository.push(tag, ARTIFACT_TYPE, archive, LAYER_TYPE, annotations);
    }

    /** Gives the site's files by their names. They lie in the scratch folder. */
    public static SortedMap<String, Path> pull(OciRepository repository, Digest digest, Path scratch) {
        Descriptor layer = repository.manifest(digest).layers().stream()
                .filter(candidate -> candidate.title().equals(Optional.of(FILE)))
                .findFirst()
                .orElseThrow(
                        () -> Problem.invalid("It holds no " + FILE + ". Name what a ViteOciBundle has published."));
        if (layer.size() > ARCHIVE.bytes()) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    "It is larger than the limit of " + Wording.mebibytes(ARCHIVE.bytes())
                            + ". Leave files out of it.");
        }
        Path archive = scratch.resolve(FILE);
        repository.download(layer, archive);
        return ARCHIVE.unpack(archive, scratch.resolve("site"));
    }
}
