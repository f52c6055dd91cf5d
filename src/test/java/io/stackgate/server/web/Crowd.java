package io.stackgate.server.web;

import static java.util.stream.Collectors.joining;

import io.stackgate.testing.Documents;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A fleet with more clusters than fit on a page, and more components than have room for words. It is never written to. */
final class Crowd {
    static final TestProject PROJECT = bringUp();

    private Crowd() {}

    /** Its sandboxes are site10 to site54, and the first three have had the new release. Its prod still awaits review. */
    private static TestProject bringUp() {
        TestProject project = Service.shared().mirrored().withShop();
        List<String> apps = List.of("cache", "metrics", "notes", "search");
        Map<String, String> files = new HashMap<>(ThreePlanes.files("shop"));
        apps.forEach(app -> files.put("apps/" + app + ".yaml", Documents.configMap(app)));
        files.put(
                "fleets/edge.yaml",
                ThreePlanes.fleet(
                        "edge",
                        IntStream.range(10, 55)
                                .mapToObj(i ->
                                        "{name: site%d, labels: {phase: %s}}".formatted(i, i < 13 ? "early" : "late"))
                                .collect(joining(", ", "[{name: prod, real: true, labels: {phase: late}}, ", "]")),
                        apps.stream()
                                .map(app -> "{app: %s, authored: apps/%s.yaml, clusters: [prod, site10, site11]}"
                                        .formatted(app, app))
                                .collect(joining(
                                        ", ", "[{stack: platform, clusters: ['*'], waves: [early, late]}, ", "]"))));
        project.commit(files);
        project.api().post("fleets/up?file=edge").proposed();
        project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));
        project.api().post("fleets/rollout?file=edge").committed();
        return project;
    }
}
