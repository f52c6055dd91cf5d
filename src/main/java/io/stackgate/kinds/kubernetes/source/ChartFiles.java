package io.stackgate.kinds.kubernetes.source;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Puts a chart together as Helm would load it: without what it ignores, with its links followed and its local dependencies in charts/. */
public final class ChartFiles {
    private static final int DEEPEST = 20;
    private static final int MOST_FILES = 20_000;

    private final CommitFiles commit;
    private final Faults faults;
    private final NavigableMap<String, Entry> files = new TreeMap<>();
    private final Map<String, String> charts = new LinkedHashMap<>();
    private int visited;

    /** Faults are kept and the rest is still read, so that what it reads can be told of any commit. */
    public ChartFiles(CommitFiles commit, String folder, Faults faults) {
        this.commit = commit;
        this.faults = faults;
        faults.check(() -> addChart(commit.require("", folder), "", 0));
    }

    public Tree tree() {
        Limits.PAYLOAD.checkSize(
                requireNonNullElse(charts.get(""), "."),
                files.values().stream().mapToLong(commit.tree()::size).sum());
        TreeEdit chart = commit.tree().cleared().edit();
        files.forEach((path, file) -> chart.put(file.at(path)));
        return chart.build();
    }

    /** Where the chart or subchart at a path of the tree stands in the repository. */
    public String folderOf(String path) {
        return charts.getOrDefault(path, path);
    }

    private void addChart(Entry folder, String into, int depth) {
        if (!folder.isFolder()) {
            throw Problem.invalid("The path " + Wording.quote(folder.path())
                    + " must be a folder. Name the folder that holds the chart.");
        }
        HelmIgnore ignore = new HelmIgnore(commit.find(folder.path(), HelmIgnore.FILE)
                .filter(found -> !found.isFolder())
                .map(found -> commit.tree()
                        .source(commit.note(found), Limits.AUTHORED)
                        .text())
                .orElse(""));
        addFolder(folder, "", into, ignore, depth);
        addLocalDependencies(folder.path(), into, depth);
    }

    private void addFolder(Entry folder, String below, String into, HelmIgnore ignore, int depth) {
        if (depth > DEEPEST) {
            throw Problem.invalid(
                    Fault.in(folder.path(), "The chart's links or dependencies lead round in a circle. Remove one."));
        }
        for (Entry child : commit.tree().subtree(folder).children()) {
            if (++visited > MOST_FILES) {
                throw new Problem(
                        ErrorCode.TOO_LARGE,
                        "The chart has more than the limit of " + MOST_FILES
                                + " files and folders. List some in .helmignore.");
            }
            String path = RelativePath.join(below, child.path());
            boolean mayBeFolder = child.isFolder() || child.mode() == Mode.SUBMODULE;
            if (path.equals(HelmIgnore.FILE) || ignore.ignores(path, mayBeFolder)) {
                continue;
            }
            faults.check(() -> {
                boolean linked = child.mode() == Mode.SYMLINK;
                Entry real = linked
                        ? commit.require(folder.path(), child.path())
                        : child.at(RelativePath.join(folder.path(), child.path()));
                if (!real.isFolder()) {
                    files.put(RelativePath.join(into, path), commit.note(real));
                } else if (!ignore.ignores(path, true)) {
                    addFolder(real, path, into, ignore, linked ? depth + 1 : depth);
                    if (path.matches("charts/[^/_.][^/]*(/charts/[^/_.][^/]*)*")) {
                        addLocalDependencies(real.path(), RelativePath.join(into, path), depth);
                    }
                }
            });
        }
    }

    /** One that charts/ holds already is used as it is, as by Helm. */
    private void addLocalDependencies(String folder, String into, int depth) {
        charts.put(into, folder);
        for (String declaring : List.of("Chart.yaml", "requirements.yaml")) {
            Entry file = files.get(RelativePath.join(into, declaring));
            for (Document document : file == null ? List.<Document>of() : commit.documents(file)) {
                JsonNode declared = document.tree().path("dependencies");
                for (int i = 0; i < declared.size(); i++) {
                    String name = Nodes.text(declared.path(i).path("name"));
                    String repository = Nodes.text(declared.path(i).path("repository"));
                    if (repository.startsWith("file://") && name.matches("\\w[\\w.-]*") && !isVendored(into, name)) {
                        try {
                            addChart(
                                    commit.require(folder, repository.substring("file://".length())),
                                    RelativePath.join(into, "charts/" + name),
                                    depth + 1);
                        } catch (Problem problem) {
                            faults.keep(problem.placed(document, "/dependencies/" + i + "/repository"));
                        }
                    }
                }
            }
        }
    }

    private boolean isVendored(String chart, String name) {
        String prefix = RelativePath.join(chart, "charts/");
        return files.subMap(prefix, prefix + Character.MAX_VALUE).entrySet().stream()
                .anyMatch(file -> {
                    String path = file.getKey().substring(prefix.length());
                    return path.matches(Pattern.quote(name) + "(-v?\\d[^/]*)?\\.tgz")
                            || (path.matches("[^/_.][^/]*/Chart\\.yaml")
                                    && commit.documents(file.getValue()).stream()
                                            .anyMatch(found -> Nodes.text(
                                                            found.tree().path("name"))
                                                    .equals(name)));
                });
    }
}
