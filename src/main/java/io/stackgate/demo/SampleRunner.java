package io.stackgate.demo;

import io.stackgate.binding.Binder;
import io.stackgate.binding.Nodes;
import io.stackgate.document.Digest;
import io.stackgate.inspect.Statuses;
import io.stackgate.problem.Origin;
import io.stackgate.project.Caller;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.reconcile.Receipts;
import io.stackgate.reconcile.Report;
import io.stackgate.resource.Artifact;
import io.stackgate.resource.Named;
import io.stackgate.resource.Stored;
import io.stackgate.resource.Unit;
import io.stackgate.resource.UnitSpec;
import io.stackgate.resource.UnitStatus;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Reports made-up Receipts, as a runner would report real ones. Each says that it is a sample. */
record SampleRunner(Receipts receipts, Statuses statuses, Project project, Caller caller) {

    /** Goes on until nothing is left, since a Receipt may unlock further Units. */
    void deliver(String environment) {
        Statuses.Filter ready = new Statuses.Filter(null, UnitStatus.Reconciliation.READY, null);
        while (true) {
            EnvironmentState state = project.latest().environment(environment);
            Optional<Stored<Unit>> next = statuses.page(state, ready, null, 1).items().stream()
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

    private static Report report(Stored<Unit> stored, String environment) {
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
            return new Report(stored.blob(), result, Map.of(), controller);
        }
        Artifact.Image image = new Artifact.Image(
                "registry.example.test/shop/thumbnails@" + Digest.of("sample " + source.inputHash()));
        Artifact images = new Artifact.ContainerImages(
                new Named("containers"), Artifact.Producer.of(unit).orElseThrow(), Map.of("thumbnails", image));
        return new Report(stored.blob(), Nodes.object(), Map.of("containers", Binder.write(images)), controller);
    }
}
