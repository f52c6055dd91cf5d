package io.stackgate.workflow.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.model.composition.ComponentFiles;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.composition.StackMember;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.outside.oci.ConfigBundle;
import io.stackgate.outside.oci.OciManifest;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Everything that publishing a certified stack pushes. None of it holds a time or a repository, so its digests follow from the stack alone. */
final class Publication {
    private final Assembly assembly;
    private final Certification certification;
    private final Release release;
    private final byte[] record;
    private final OciManifest index;

    /** The flattened stack, which a reconciler can pull as one manifest. */
    record Release(DestinationlessRender sandbox, SortedMap<String, byte[]> files, ConfigBundle bundle) {
        static Release of(Composition composition, boolean wired) {
            DestinationlessRender sandbox = DestinationlessRender.of(composition, wired);
            SortedMap<String, byte[]> files = new TreeMap<>(Map.of(
                    ComponentFiles.fileName(sandbox.name()), sandbox.yaml().getBytes(UTF_8)));
            return new Release(sandbox, files, new ConfigBundle(sandbox.name(), files));
        }
    }

    Publication(Assembly assembly) {
        this.assembly = assembly;
        certification = assembly.certify().require();
        release = Release.of(assembly.composition(), false);
        record = JsonWriter.indented(writeRecord()).getBytes(UTF_8);
        index = OciManifest.index(
                assembly.parts().stream()
                        .map(part -> part.manifest()
                                .listed(Map.of(
                                        "com.confighub.component", part.member().name())))
                        .toList(),
                Map.of(
                        "com.confighub.stack",
                        certification.name(),
                        "com.confighub.verdict",
                        "CERTIFIED",
                        "com.confighub.components",
                        Integer.toString(assembly.parts().size()),
                        IndexRecord.ANNOTATION,
                        Digest.of(record).value()));
    }

    Certification certification() {
        return certification;
    }

    Release release() {
        return release;
    }

    byte[] record() {
        return record;
    }

    OciManifest index() {
        return index;
    }

    /** It links the release to the index, as the index's record links back. */
    BundleReceipt receiptOf(Release flattened) {
        ObjectNode source = Nodes.object()
                .put("kind", "stack")
                .put("name", certification.name())
                .put("form", "flattened")
                .put("indexDigest", index.digest().value())
                .put("compositionDigest", certification.compositionDigest().value());
        BundleReceipt receipt = BundleReceipt.of(certification.name(), source, flattened.files, flattened.bundle);
        describe((ObjectNode) receipt.tree().get("spec"));
        return receipt;
    }

    private ObjectNode writeRecord() {
        ObjectNode tree =
                Nodes.object().put("apiVersion", StackManifest.EVIDENCE).put("kind", IndexRecord.KIND);
        tree.putObject("metadata").put("name", certification.name());
        describe(tree.putObject("spec")
                .put(RecordVersion.FIELD, RecordVersion.CURRENT)
                .put("manifest", assembly.text())
                .put("verdict", "CERTIFIED")
                .put("releaseDigest", release.bundle.manifest().digest().value())
                .set("compositionVerdict", JsonMapper.shared().valueToTree(assembly.verdict())));
        return tree;
    }

    private void describe(ObjectNode spec) {
        ArrayNode checks = spec.putArray("checks");
        certification
                .checks()
                .forEach(check -> checks.addObject()
                        .put("result", check.status().name())
                        .put("text", check.id() + ": " + check.summary()));
        ArrayNode components = spec.putArray("components");
        for (Part part : assembly.parts()) {
            StackMember member = part.member();
            components
                    .addObject()
                    .put("name", member.name())
                    .put("plane", Objects.toString(member.plane(), null))
                    .put("order", member.order())
                    .put("form", member.form().toString())
                    .put("digest", member.digest().value())
                    .put("objects", member.objects().size())
                    .put("receipt", Digest.of(part.receipt().bytes()).value());
        }
    }
}
