package io.stackgate.workflow.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Nodes;
import io.stackgate.testing.Reply;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A project with the platform and a fleet, and the steps that tests take with it. */
record Estate(TestProject project) {
    static final String FILE = "fleets/edge.yaml";

    static Estate of(TestProject project, String clusters, String placements) {
        project.withShop().commit(ThreePlanes.files("shop"));
        return new Estate(project).declare(clusters, placements);
    }

    Estate declare(String clusters, String placements) {
        project.commit(FILE, ThreePlanes.fleet("edge", clusters, placements));
        return this;
    }

    Reply post(String verb) {
        return project.api().post("fleets/" + verb + (verb.contains("?") ? "&" : "?") + "file=" + FILE);
    }

    Reply status() {
        return project.api().get("fleets/status?file=" + FILE).ok();
    }

    /** Blocking gates, unreleased changes, upgrades available and outstanding rollouts. */
    void shows(int... tiles) {
        Reply status = status();
        assertThat(Stream.of("blockingGates", "unreleasedChanges", "upgradesAvailable", "outstandingRollouts")
                        .mapToInt(tile -> status.json().get(tile).intValue())
                        .toArray())
                .as(status.text())
                .containsExactly(tiles);
    }

    void release(String version) {
        project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", version));
    }

    String web(String cluster) {
        return project.show(cluster, "materialized/platform/web/deployment.yaml");
    }

    Reply review(String verb, Reply result) {
        JsonNode part = result.json()
                .get("clusters")
                .valueStream()
                .filter(cluster -> cluster.has("change"))
                .findFirst()
                .orElseThrow();
        String options =
                verb.equals("approve") ? "?revision=" + part.get("revision").stringValue() : "";
        return project.api()
                .as("first")
                .post("changes/" + part.get("change").stringValue() + "/" + verb + options)
                .ok();
    }

    /** Reports each directly delivered Unit that is waiting for it, as a runner would. */
    void deliver(String cluster) {
        for (String name : List.of("ground", "settings", "web")) {
            Reply unit = project.in(cluster).get("units/platform/" + name).ok();
            ObjectNode report = Nodes.object().put("unitBlob", unit.header("Git-Blob"));
            report.putObject("result")
                    .putObject("applied")
                    .put("manifestDigest", unit.at("/spec/materialization/digest"))
                    .set("inventory", unit.json().at("/spec/materialization/metadata/inventory"));
            project.in(cluster)
                    .as("runner")
                    .put("receipts/platform/" + name, report.toString())
                    .ok();
        }
    }

    void keep() {
        project.service().bean(FleetKeeper.class).keep(project.project());
    }

    /** The same for a Change by its id, whose candidate may have been refreshed. */
    Reply approve(String change) {
        String revision = change(change).revision();
        return project.api().as("first").post("changes/" + change + "/approve?revision=" + revision);
    }

    Reply change(String id) {
        return project.api().get("changes/" + id).ok();
    }

    Reply refresh(String change) {
        return project.api().post("changes/" + change + "/refresh").ok();
    }

    /** The branches of the Changes that can still land. */
    List<String> candidates() {
        return project.git().refs().keySet().stream()
                .filter(ref -> ref.contains("/candidates/"))
                .map(ref -> ref.replaceFirst(".*/candidates/", ""))
                .toList();
    }

    boolean isDeleting(String cluster, String stack) {
        return project.show(cluster, "stacks/" + stack + ".yaml").contains("deletion:");
    }
}
