package io.stackgate.workflow.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.outside.oci.ConfigBundle;
import io.stackgate.outside.oci.PinnedReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A CertifiedBundleReceipt in either of ConfigHub's dialects. Its evidence is carried along, and not judged. */
record BundleReceipt(JsonNode tree, Origin origin) {
    private static final String KIND = "CertifiedBundleReceipt";
    private static final String PRODUCER = "stackgate";
    private static final String CONFIGURATION = "rendered object set";

    /**
     * A chart that the content was rendered from.
     *
     * @param releaseName with the next two, what Stackgate lets a receipt add so that the render can be repeated
     */
    record Chart(String name, String version, String releaseName, String namespace, ObjectNode values) {}

    /** A bundle's files, once their hashes have been found true. */
    record Verified(Map<String, byte[]> configuration, List<String> unlisted) {}

    static BundleReceipt read(SourceFile file) {
        return read(file.document(Limits.AUTHORED));
    }

    private static BundleReceipt read(Document document) {
        if (!isReceipt(document)) {
            throw document.refuse(
                    "/kind",
                    "This is not a " + KIND + " of " + StackManifest.EVIDENCE + ". Name the bundle's receipt.");
        }
        if (Nodes.text(document.tree().at("/spec/producer/name")).equals(PRODUCER)) {
            RecordVersion.requireKnown(document.tree(), "/spec/producer", document);
        }
        return new BundleReceipt(document.tree(), document);
    }

    static Optional<BundleReceipt> among(SourceFile record, PinnedReference bundle) {
        return new Faults()
                .attempt(() -> record.document(Limits.AUTHORED))
                .filter(BundleReceipt::isReceipt)
                .map(BundleReceipt::read)
                .filter(receipt -> receipt.isFor(bundle.digest()));
    }

    /** The receipt of files that are packed here. It holds neither a time nor a place, so it is the same wherever it goes. */
    static BundleReceipt of(String name, ObjectNode source, SortedMap<String, byte[]> files, ConfigBundle bundle) {
        ObjectNode tree =
                Nodes.object().put("apiVersion", StackManifest.EVIDENCE).put("kind", KIND);
        tree.putObject("metadata").put("name", name);
        ObjectNode spec = tree.putObject("spec").set("source", source);
        spec.putObject("producer").put("name", PRODUCER).put(RecordVersion.FIELD, RecordVersion.CURRENT);
        ArrayNode listed = spec.putObject("bundle")
                .put("artifactType", ConfigBundle.ARTIFACT_TYPE)
                .put("contentsKind", "rendered-config")
                .put("digest", bundle.manifest().digest().value())
                .put("layerSHA256", bundle.layerDigest().hex())
                .putArray("files");
        files.forEach((path, content) -> listed.addObject()
                .put("path", path)
                .put("sha256", Digest.of(content).hex())
                .put("bytes", content.length));
        return new BundleReceipt(tree, Origin.file("the receipt of " + name));
    }

    byte[] bytes() {
        return JsonWriter.indented(tree).getBytes(UTF_8);
    }

    List<Chart> charts() {
        return tree.at("/spec/source/charts")
                .valueStream()
                .map(chart -> new Chart(
                        Nodes.text(chart.path("name")),
                        chart.path("version").asString(""),
                        Nodes.text(chart.path("releaseName")),
                        Nodes.text(chart.path("namespace")),
                        chart.path("values") instanceof ObjectNode values ? values : Nodes.object()))
                .toList();
    }

    void requireFor(PinnedReference bundle) {
        if (!isFor(bundle.digest())) {
            throw origin.refuse(
                    "/spec/bundle",
                    "The receipt is for the digest %s, but the component pins %s. Name that bundle's receipt, or correct the pin."
                            .formatted(Wording.quote(digest().orElseThrow()), bundle.digest()));
        }
    }

    /** A file with a role of its own, such as a guide, is often kept outside the bundle. If it is there, it has to be true too. */
    Verified verify(PinnedReference bundle, SortedMap<String, byte[]> files) {
        Faults faults = new Faults();
        Map<String, byte[]> configuration = new LinkedHashMap<>();
        Set<String> unlisted = new TreeSet<>(files.keySet());
        JsonNode listing = tree.at("/spec/bundle/files");
        for (int i = 0; i < listing.size(); i++) {
            JsonNode listed = listing.path(i);
            String path = Nodes.text(listed.path("path"));
            String name = files.containsKey(path) ? path : RelativePath.lastSegment(path);
            boolean configures =
                    listed.path("role").asString(CONFIGURATION).equals(CONFIGURATION) || !listed.hasNonNull("role");
            byte[] content = files.get(name);
            unlisted.remove(name);
            if (content == null && configures) {
                faults.add(origin.fault(
                        "/spec/bundle/files/" + i,
                        "The bundle %s lacks %s, which its receipt lists. Name the receipt that was made for it."
                                .formatted(bundle, Wording.quote(path))));
            } else if (content != null && !Digest.of(content).hex().equals(Nodes.text(listed.path("sha256")))) {
                faults.add(origin.fault(
                        "/spec/bundle/files/" + i,
                        "Hash mismatch: %s in %s has the sha256 %s, not the one in its receipt. It is not what was certified; publish it again, or correct the receipt."
                                .formatted(
                                        Wording.quote(path),
                                        bundle,
                                        Digest.of(content).hex())));
            } else if (content != null && configures) {
                configuration.put(name, content);
            }
        }
        faults.throwIfAny();
        if (configuration.isEmpty()) {
            throw origin.refuse(
                    "/spec/bundle/files",
                    "The receipt lists no configuration file. List one without a role, or with the role '"
                            + CONFIGURATION + "'.");
        }
        return new Verified(configuration, List.copyOf(unlisted));
    }

    private boolean isFor(Digest bundle) {
        return digest().filter(named -> !named.equals(bundle.value())).isEmpty();
    }

    private Optional<String> digest() {
        JsonNode bundle = tree.at("/spec/bundle");
        return bundle.path("digest")
                .stringValueOpt()
                .or(() -> bundle.path("manifestDigest").stringValueOpt())
                .or(() -> PinnedReference.parse(Nodes.text(bundle.path("reference")))
                        .map(pinned -> pinned.digest().value()));
    }

    private static boolean isReceipt(Document document) {
        return Nodes.text(document.tree().path("kind")).equals(KIND)
                && Nodes.text(document.tree().path("apiVersion")).equals(StackManifest.EVIDENCE);
    }
}
