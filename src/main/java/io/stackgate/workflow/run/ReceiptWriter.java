package io.stackgate.workflow.run;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Format;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.Artifact;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.observed.Receipt;
import io.stackgate.model.resource.ArtifactKind;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Stored;
import io.stackgate.project.EnvironmentState;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.node.ObjectNode;

/** Checks a report against its Unit, and writes it into an observed tree as a Receipt with its artifacts. */
final class ReceiptWriter {
    private final EnvironmentState state;
    private final Stored<Unit> stored;
    private final Unit unit;
    private final ObjectNode result;
    private final Map<String, Artifact> artifacts = new TreeMap<>();

    ReceiptWriter(EnvironmentState state, Stored<Unit> stored, RunnerReport report, Origin origin) {
        this.state = state;
        this.stored = stored;
        this.unit = stored.value();
        Faults faults = new Faults();
        result = faults.attempt(() ->
                        Binder.write(Binder.read(report.result(), unit.kind().result(), origin.below("/result"))))
                .orElse(report.result());
        Map<String, ArtifactKind> expected = unit.kind().artifacts();
        expected.keySet().stream()
                .filter(name -> !report.artifacts().containsKey(name))
                .forEach(name -> faults.add(origin.fault(
                        "/artifacts",
                        "A Unit of kind %s produces the artifact '%s'. Add it under artifacts."
                                .formatted(unit.kind().name(), name))));
        report.artifacts()
                .forEach((name, document) -> faults.check(() -> artifacts.put(
                        name, artifact(name, document, origin.below(Nodes.pointer("/artifacts", name))))));
        faults.throwIfAny();
    }

    /** Saying the same again would change the Receipt's bytes, and with them every Unit that has read it. */
    boolean isKnown() {
        return state.observed().evidence(stored) instanceof Evidence.Current current
                && current.result().equals(result)
                && current.artifacts().equals(artifacts);
    }

    Tree write(Revision desiredRevision, ObjectNode controller) {
        TreeEdit edit = state.observed().tree().edit();
        Map<String, Receipt.Descriptor> descriptors = new TreeMap<>();
        artifacts.forEach((name, artifact) -> {
            String path = claim(Family.ARTIFACT.stem(unit.address() + "/" + name), edit);
            byte[] content = Format.of(path).write(artifact.document());
            edit.put(path, content);
            descriptors.put(name, Receipt.Descriptor.of(artifact.kind(), path, Digest.of(content)));
        });
        Receipt.Spec spec = new Receipt.Spec(
                Receipt.Subject.of(unit),
                new Receipt.Desired(stored.blob(), desiredRevision.hex()),
                unit.spec().resolvedInputs());
        Receipt receipt = new Receipt(
                new Receipt.Meta(unit.name()),
                spec,
                new Receipt.Status(controller, result, descriptors.isEmpty() ? null : descriptors));
        String path = claim(Family.RECEIPT.stem(unit.address().value()), edit);
        return edit.put(path, Format.of(path).write(receipt.document())).build();
    }

    /** The path for a document: that of its present file, if it has one. Copies under other extensions are removed. */
    private String claim(String stem, TreeEdit edit) {
        List<String> present = Format.EXTENSIONS.stream()
                .map(extension -> stem + extension)
                .filter(path -> state.observed().tree().entry(path).isPresent())
                .toList();
        present.forEach(edit::remove);
        return present.isEmpty()
                ? stem + state.snapshot().controls().writeFormat().extension()
                : present.get(0);
    }

    private Artifact artifact(String name, ObjectNode document, Origin origin) {
        ArtifactKind kind = unit.kind().artifacts().get(name);
        if (kind == null) {
            throw origin.refuse(
                    "",
                    "A Unit of kind %s produces no artifact %s. %s"
                            .formatted(
                                    unit.kind().name(),
                                    Wording.quote(name),
                                    Wording.choices(
                                            name, unit.kind().artifacts().keySet())));
        }
        Artifact artifact = Binder.read(document.deepCopy().without("$schema"), Artifact.class, origin);
        if (artifact.kind() != kind || !artifact.metadata().name().equals(name)) {
            throw origin.refuse(
                    "", "The artifact must be of kind " + kind.kind() + " and have the name '" + name + "'.");
        }
        Artifact.Producer producer = Artifact.Producer.of(unit).orElseThrow();
        if (!artifact.producer().equals(producer)) {
            throw origin.refuse(
                    "/producer", "The artifact's producer must be the live Unit: " + Binder.write(producer));
        }
        return artifact;
    }
}
