package io.stackgate.server.demo;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Origin;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.observed.Artifact;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.state.UnitStatus;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.roles.Caller;
import io.stackgate.query.Statuses;
import io.stackgate.workflow.run.Receipts;
import io.stackgate.workflow.run.RunnerReport;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Reports made-up Receipts, as a runner would report real ones. Each says that it is a sample. */
record SampleRunner(Receipts receipts, Project project, Caller caller) {

    /** Goes on until nothing is left, since a Receipt may unlock further Units. */
    void deliver(String environment) {
        Statuses.Filter ready = new Statuses.Filter(null, UnitStatus.Reconciliation.READY, null);
        while (true) {
            EnvironmentState state = project.latest().environment(environment);
            Optional<Stored<Unit>> next = Statuses.page(state, ready, null, 1).items().stream()
                    .findFirst()
                    .flatMap(status -> state.desired().unit(status.address()));
            if (next.isEmpty()) {
                return;
            }
            receipts.record(
                    project,
                    environment,
                    next.get().value().address(),
                    report(next.get(), environment),
                    Origin.file("the demo"),
                    caller);
        }
    }

    private static RunnerReport report(Stored<Unit> stored, String environment) {
        Unit unit = stored.value();
        UnitSpec.Source source = unit.source().orElseThrow();
        ObjectNode controller = Nodes.object()
                .put("sample", true)
                .put("note", "A sample from the demo: nothing was built or deployed.");
        if (unit.kind().artifacts().isEmpty()) {
            ObjectNode result = Nodes.object();
            result.putObject("applied")
                    .put("sourceRevision", source.revision().hex())
                    .put("path", source.path());
            result.putObject("outputs").put("url", "https://functions." + environment + ".example.test");
            return new RunnerReport(stored.blob(), result, Map.of(), controller);
        }
        Artifact.Image image = new Artifact.Image(
                "registry.example.test/shop/thumbnails@" + Digest.of("sample " + source.inputHash()));
        Artifact images = new Artifact.ContainerImages(
                new NameOnlyMetadata("containers"),
                Artifact.Producer.of(unit).orElseThrow(),
                Map.of("thumbnails", image));
        return new RunnerReport(stored.blob(), Nodes.object(), Map.of("containers", Binder.write(images)), controller);
    }
}
