package io.stackgate.kinds.kubernetes.render;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.driver.AllowedCharts;
import java.util.List;

/** Does what {@code helm dependency build} does, to a tree, and within what the project may reach. */
final class ChartDependencies {
    private static final int CACHED_CHARTS = 1024;

    private record Chart(Oid files, String folder) {}

    private final Cache<Chart, List<ChartLock.Locked>> missing = Caffeine.newBuilder()
            .maximumSize(CACHED_CHARTS)
            .executor(Runnable::run)
            .build();

    /** The chart with each locked dependency in its charts/ folder. */
    Tree complete(Tree files, String folder, AllowedCharts source) {
        List<ChartLock.Locked> needed =
                missing.get(new Chart(files.id(), folder), unused -> ChartLock.missing(files, folder));
        if (needed.isEmpty()) {
            return files;
        }
        TreeEdit completed = files.edit();
        long size = 0;
        for (ChartLock.Locked dependency : needed) {
            byte[] archive = fetch(dependency, source);
            size += archive.length;
            Limits.PAYLOAD.checkSize(RelativePath.join(folder, "charts"), size);
            completed.put("charts/" + dependency.name() + "-" + dependency.version() + ".tgz", archive);
        }
        return completed.build();
    }

    private static byte[] fetch(ChartLock.Locked dependency, AllowedCharts source) {
        try {
            return source.archive(dependency.repository(), dependency.name(), dependency.version());
        } catch (Problem problem) {
            throw problem.about("The dependency " + Wording.quote(dependency.name() + " " + dependency.version()))
                    .placed(Origin.file(dependency.file()), "");
        }
    }
}
