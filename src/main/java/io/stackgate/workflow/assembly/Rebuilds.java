package io.stackgate.workflow.assembly;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.StackMember;
import io.stackgate.model.composition.verdict.ChartParity;
import io.stackgate.model.driver.ChartRenderer;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Renders afresh the charts that receipts name, where the repository holds them. */
final class Rebuilds {
    private static final String CHART_FILE = "Chart.yaml";

    private final Tree repository;
    private final ChartRenderer helm;
    private @Nullable Map<List<String>, String> folders;

    Rebuilds(Tree repository, ChartRenderer helm) {
        this.repository = repository;
        this.helm = helm;
    }

    Map<String, ChartParity.Rebuild> of(List<Part> parts) {
        return parts.stream()
                .filter(part ->
                        part.member().isApplied() && !part.receipt().charts().isEmpty())
                .collect(toMap(part -> part.member().name(), this::rebuild));
    }

    private ChartParity.Rebuild rebuild(Part part) {
        List<ClusterObjects.Share> renders = new ArrayList<>();
        for (BundleReceipt.Chart chart : part.receipt().charts()) {
            String folder = folders().get(keyOf(chart.name(), chart.version()));
            if (folder == null) {
                return new ChartParity.Rebuild.Unavailable(
                        "the chart " + chart.name() + " " + chart.version() + " is not in the repository");
            }
            String release = chart.releaseName().isEmpty() ? part.member().name() : chart.releaseName();
            String namespace = chart.namespace().isEmpty() ? usualNamespace(part.member()) : chart.namespace();
            try {
                Tree rendered = helm.render(repository.subtree(folder), folder, release, namespace, chart.values());
                renders.add(
                        new ClusterObjects.Share(chart.name(), namespace, Manifests.read(rendered, Dialect.KUBECTL)));
            } catch (Problem problem) {
                if (problem.code().isTransient()) {
                    throw problem;
                }
                return new ChartParity.Rebuild.Unavailable(problem.detail());
            }
        }
        return new ChartParity.Rebuild.Rendered(renders);
    }

    /** Of several copies of a chart the one nearest to the root counts, since the others are some chart's dependencies. */
    private Map<List<String>, String> folders() {
        if (folders == null) {
            Map<List<String>, String> found = new HashMap<>();
            repository.leaves().stream()
                    .filter(file -> file.mode().isFile()
                            && RelativePath.lastSegment(file.path()).equals(CHART_FILE))
                    .sorted(comparingInt(file -> file.path().length()))
                    .forEach(file -> new Faults()
                            .attempt(() -> repository
                                    .source(file, Limits.AUTHORED)
                                    .document(Limits.AUTHORED)
                                    .tree())
                            .ifPresent(chart -> found.putIfAbsent(
                                    keyOf(
                                            Nodes.text(chart.path("name")),
                                            chart.path("version").asString("")),
                                    file.path().replaceFirst("/?" + CHART_FILE + "$", ""))));
            folders = found;
        }
        return folders;
    }

    private static List<String> keyOf(String name, String version) {
        return List.of(name, version.replaceFirst("^v", ""));
    }

    private static String usualNamespace(StackMember member) {
        return member.objects().stream()
                .map(KubernetesObject::namespace)
                .filter(namespace -> !namespace.isEmpty())
                .collect(groupingBy(namespace -> namespace, TreeMap::new, counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("default");
    }
}
