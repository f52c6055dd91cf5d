package io.stackgate.kinds.kubernetes.render;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.manifest.Hook;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The objects that test an App in its cluster. They are in no payload. */
@Component
public final class TestManifests {
    private final Helm helm;

    TestManifests(Helm helm) {
        this.helm = helm;
    }

    /** The objects of a file, or of a folder's YAML files. */
    public static List<JsonNode> at(Tree commit, String path) {
        String place = RelativePath.normalize(path);
        List<Entry> files = commit.file(place)
                .map(List::of)
                .orElseGet(() -> new Materialize.Plain(null, true, null, null).filesRead(commit, place));
        if (files.isEmpty()) {
            throw Problem.invalid(
                    "The default branch has no manifest at " + Wording.quote(path) + ". Correct the check's path.");
        }
        Faults faults = new Faults();
        List<JsonNode> objects = files.stream()
                .flatMap(file -> Manifests.read(commit.source(file, Limits.MANIFEST), Dialect.KUBECTL, faults).stream())
                .<JsonNode>map(KubernetesObject::content)
                .toList();
        faults.throwIfAny();
        return objects;
    }

    /** The test hooks of a Unit's chart, if it has a chart. */
    public List<JsonNode> ofChart(
            KubernetesManifests.Desired unit, Tree commit, ClusterFacts cluster, AllowedCharts charts) {
        if (!(unit.materialize() instanceof Materialize.Chart chart)) {
            return List.of();
        }
        String folder = RelativePath.normalize(unit.source().path());
        return helm
                .template(helm.releaseOf(commit, folder, chart, cluster, new ChartFetcher(charts), Origin.file(folder)))
                .idleHooks()
                .stream()
                .filter(object -> Hook.of(object).filter(Hook::isTest).isPresent())
                .toList();
    }

    /** A Unit's own entry for an image counts first, since it may name a mirror. */
    public static List<JsonNode> withImages(
            List<JsonNode> objects, List<KubernetesManifests.Desired> units, List<AppRelease.PinnedImage> images) {
        Map<String, ObjectNode> entries = new LinkedHashMap<>();
        Stream.concat(
                        units.stream()
                                .flatMap(unit ->
                                        requireNonNullElse(unit.materialize().images(), List.<ObjectNode>of())
                                                .stream()),
                        images.stream()
                                .map(image -> Nodes.object()
                                        .put("name", image.repository())
                                        .put("digest", image.digest().value())
                                        .put("newTag", image.tag().isEmpty() ? null : image.tag())))
                .forEach(entry -> entries.putIfAbsent(Nodes.text(entry.path("name")), entry));
        ImageOverrides overrides = new ImageOverrides(
                new Materialize.Plain(null, true, null, List.copyOf(entries.values())),
                Origin.file("the App's images"));
        return objects.stream().map(overrides::applyWhereUsed).toList();
    }
}
