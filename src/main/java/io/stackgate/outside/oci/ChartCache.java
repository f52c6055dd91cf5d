package io.stackgate.outside.oci;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * One project's third-party charts on disk. A version is fetched once, so that one which is published again under the
 * same number changes nothing here.
 */
public final class ChartCache {
    private static final Pattern NAME = Pattern.compile("\\w[\\w.-]{0,127}");
    private static final Pattern VERSION = Pattern.compile("v?\\d[\\w.+-]{0,126}");

    private final BlobCache blobs;
    private final ChartDownloads downloads;

    /** Units are rendered side by side, and all but the first wait for its download. */
    private final Object downloading = new Object();

    public ChartCache(Path folder, List<Registry> registries) {
        this.blobs = new BlobCache(folder);
        this.downloads = new ChartDownloads(registries);
    }

    /** The archive of one version of a chart. Even a kept one is given only while its repository is allowed. */
    public byte[] archive(String repository, String name, String version) {
        if (!NAME.matcher(name).matches() || !VERSION.matcher(version).matches()) {
            throw Problem.invalid(
                    "That is not a chart's name with an exact version. Name one; for a dependency, run 'helm dependency update' and commit the lock.");
        }
        ChartArchive wanted = new ChartArchive(name, version);
        Supplier<byte[]> download = downloads.prepare(repository, wanted);
        String key = Digest.of(repository + " " + wanted).hex() + ".chart";
        return blobs.named(key).orElseGet(() -> {
            synchronized (downloading) {
                return blobs.named(key).orElseGet(() -> keep(key, wanted, download.get()));
            }
        });
    }

    private byte[] keep(String key, ChartArchive wanted, byte[] archive) {
        ChartArchive found = ChartArchive.read(archive);
        if (!found.is(wanted)) {
            throw new Problem(
                    ErrorCode.REMOTE_FAILED,
                    "Its repository sent the chart " + Wording.quote(found.toString())
                            + " in its place. Publish it again.");
        }
        blobs.keepAs(key, archive);
        return archive;
    }
}
