package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.kinds.kubernetes.source.ChartFiles;
import io.stackgate.model.driver.AllowedCharts;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gets charts with all of their dependencies, and notes the digest of each archive that it fetches. */
final class ChartFetcher {
    private final AllowedCharts source;
    private final Map<String, Digest> fetched = new TreeMap<>();
    private final Map<String, Digest> unpinned = new TreeMap<>();

    ChartFetcher(AllowedCharts source) {
        this.source = source;
    }

    /** By repository, name and version. */
    Map<String, Digest> fetched() {
        return fetched;
    }

    /** Those of them that were asked for by a version alone. */
    Map<String, Digest> unpinned() {
        return unpinned;
    }

    Tree complete(ChartFiles chart) {
        Tree files = chart.tree();
        if (files.file("Chart.yaml").isEmpty()) {
            throw Problem.invalid(
                    Wording.quote(chart.folderOf(""))
                            + " holds no Chart.yaml. Name the chart's folder, or someone else's chart with chart: {repository, name, version}.");
        }
        return new ChartDependencies(this::locked, chart::folderOf).complete(files, "");
    }

    Tree fetch(Materialize.RemoteChart chart, Origin origin) {
        try {
            ChartDependencies dependencies =
                    new ChartDependencies(this::locked, path -> RelativePath.join(chart.name(), path));
            return dependencies.complete(
                    dependencies.unpack(archive(chart.repository(), chart.name(), chart.version(), chart.digest())),
                    "");
        } catch (Problem problem) {
            throw problem.about("The chart " + Wording.quote(chart.name() + " " + chart.version()))
                    .placed(origin, "");
        }
    }

    private byte[] locked(String repository, String name, String version) {
        return archive(repository, name, version, null);
    }

    private byte[] archive(String repository, String name, String version, @Nullable Digest stated) {
        byte[] archive = source.archive(repository, name, version);
        Digest digest = Digest.of(archive);
        String chart = Redaction.urls(repository).replaceFirst("/*$", "/") + name + " " + version;
        if (stated == null) {
            unpinned.put(chart, digest);
        } else if (!digest.equals(stated)) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "Its archive has the digest " + digest + ". Correct the digest, or choose another version.");
        }
        fetched.put(chart, digest);
        return archive;
    }
}
