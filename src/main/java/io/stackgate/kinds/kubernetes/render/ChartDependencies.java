package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.outside.oci.ChartArchive;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Does what {@code helm dependency build} does, at every depth, and within what the project may reach. Archives are unpacked. */
final class ChartDependencies {
    private static final int DEEPEST = 20;

    private final AllowedCharts source;
    private final UnaryOperator<String> folderOf;
    private long size;

    /** {@code folderOf} says what messages call the subchart at a path. */
    ChartDependencies(AllowedCharts source, UnaryOperator<String> folderOf) {
        this.source = source;
        this.folderOf = folderOf;
    }

    Tree unpack(byte[] archive) {
        TreeEdit chart = Tree.empty(ObjectSource.NONE).edit();
        ChartArchive.files(archive).forEach((path, content) -> {
            size += content.length;
            Limits.PAYLOAD.checkSize(RelativePath.join(folderOf.apply(""), "charts"), size);
            BlobFacts.requireFileName(path, path);
            // Helm has applied it when it packed the chart.
            if (!path.equals(".helmignore")) {
                chart.put(path, content);
            }
        });
        return chart.build();
    }

    /** Helm itself misses only the dependencies of the outermost chart, and renders without any other. */
    Tree complete(Tree chart, String path) {
        if (chart.subtree("charts").isEmpty() && ChartLock.declared(chart).isEmpty()) {
            return chart;
        }
        String folder = folderOf.apply(path);
        if (path.split("/", -1).length > 2 * DEEPEST) {
            throw Problem.invalid(Fault.in(folder, "The chart's dependencies lead round in a circle. Remove one."));
        }
        TreeEdit edit = chart.edit();
        for (Entry packed : chart.subtree("charts").children()) {
            if (packed.mode().isFile() && packed.path().matches("[^_.].*\\.tgz")) {
                String file = "charts/" + packed.path();
                edit.remove(file)
                        .graft(
                                unpacked(packed.path()),
                                placed(
                                        () -> unpack(chart.read(packed)),
                                        RelativePath.join(folder, file),
                                        "The archive"));
            }
        }
        for (ChartLock.Locked locked : ChartLock.missing(edit.build(), folder)) {
            Tree fetched = placed(
                    () -> unpack(source.archive(locked.repository(), locked.name(), locked.version())),
                    locked.file(),
                    "The dependency " + Wording.quote(locked.name() + " " + locked.version()));
            edit.graft(unpacked(locked.name() + "-" + locked.version() + ".tgz"), fetched);
        }
        Tree charts = edit.build().subtree("charts");
        Set<String> present = ChartLock.vendored(charts);
        List<String> absent = ChartLock.declared(chart).stream()
                .map(dependency -> Nodes.text(dependency.path("name")))
                .filter(name -> !present.contains(name))
                .toList();
        if (!absent.isEmpty()) {
            throw Problem.invalid(
                    Fault.in(
                            RelativePath.join(folder, ChartLock.declaring(chart)),
                            "The chart depends on " + Wording.list(absent)
                                    + ", which its charts/ folder does not hold. Give the dependency a repository, or run 'helm dependency build' and commit charts/."));
        }
        charts.children().stream()
                .filter(entry -> entry.isFolder() && entry.path().matches("[^_.].*"))
                .forEach(subchart -> edit.graft(
                        "charts/" + subchart.path(),
                        complete(charts.subtree(subchart), RelativePath.join(path, "charts/" + subchart.path()))));
        return edit.build();
    }

    /** Helm takes whatever is called .tgz for an archive. */
    private static String unpacked(String archive) {
        return "charts/" + archive.replaceFirst("\\.tgz$", "-tgz");
    }

    private static Tree placed(Supplier<Tree> step, String file, String subject) {
        try {
            return step.get();
        } catch (Problem problem) {
            throw problem.about(subject).placed(Origin.file(file), "");
        }
    }
}
