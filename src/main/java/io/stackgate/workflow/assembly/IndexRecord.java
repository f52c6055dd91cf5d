package io.stackgate.workflow.assembly;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.verdict.CommittedVerdict;
import io.stackgate.outside.oci.BundleCache;
import io.stackgate.outside.oci.OciManifest;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.ReferrerRecords;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The StackIndexRecord of a published stack: its manifest, its verdict, and which bundle is which component. */
record IndexRecord(PinnedReference index, JsonNode spec) {
    static final String KIND = "StackIndexRecord";

    /** The index names its record by digest in this annotation, so that one digest pins the manifest and verdict too. */
    static final String ANNOTATION = "io.stackgate.record";

    static IndexRecord read(BundleCache bundles, String uri) {
        PinnedReference index = PinnedReference.ofUri(uri)
                .or(() -> PinnedReference.parse(uri))
                .orElseThrow(
                        () -> Problem.invalid(
                                Wording.quote(uri)
                                        + " does not pin a published stack. Write oci://<repository>@sha256:<digest>, since a tag can move."));
        OciManifest manifest = bundles.manifest(index);
        Set<String> entries = manifest.entries().stream()
                .map(entry -> entry.descriptor().digest().value())
                .collect(toSet());
        Function<SourceFile, Optional<IndexRecord>> fitting = file -> new Faults()
                .attempt(() -> file.document(Limits.AUTHORED))
                .filter(document -> Nodes.text(document.tree().path("kind")).equals(KIND))
                .map(document -> of(index, document))
                .filter(record -> record.digests().equals(entries));
        IndexRecord found = manifest.annotation(ANNOTATION)
                .map(pinned -> bundles.attached(index, new Digest(pinned), fitting))
                .orElseGet(() -> onlyOne(new ReferrerRecords(bundles.repository(index.repository()))
                        .of(index.digest(), null).stream()
                                .flatMap(file -> fitting.apply(file).stream())
                                .toList()))
                .orElseThrow(
                        () -> Problem.invalid(
                                index + " has no " + KIND
                                        + " that names the bundles in it. Name the index that a publish returned, and copy its referrers along with it."));
        bundles.keep(manifest);
        return found;
    }

    SourceFile manifest() {
        return SourceFile.of("the manifest of " + index, Nodes.text(spec.path("manifest")));
    }

    PinnedReference bundleOf(String component) {
        return new PinnedReference(
                index.repository(), new Digest(Nodes.text(entryOf(component).path("digest"))));
    }

    @Nullable
    Digest receiptOf(String component) {
        return entryOf(component)
                .path("receipt")
                .stringValueOpt()
                .map(Digest::new)
                .orElse(null);
    }

    @Nullable
    CommittedVerdict verdict() {
        return spec.has("compositionVerdict")
                ? CommittedVerdict.read(spec.get("compositionVerdict"), Origin.file("the record of " + index))
                : null;
    }

    private static IndexRecord of(PinnedReference index, Document document) {
        RecordVersion.requireKnown(document.tree(), "/spec", document);
        return new IndexRecord(index, document.tree().path("spec"));
    }

    /** ConfigHub's index does not say which of its records is meant. */
    private static Optional<IndexRecord> onlyOne(List<IndexRecord> records) {
        if (records.stream()
                        .map(record -> record.spec.path("manifest"))
                        .distinct()
                        .count()
                > 1) {
            throw Problem.invalid(
                    records.get(0).index
                            + " has records of several different manifests, so its digest does not say which is meant. Publish the stack again, with Stackgate.");
        }
        return records.stream().findFirst();
    }

    private Set<String> digests() {
        return spec.path("components")
                .valueStream()
                .flatMap(component -> Stream.concat(
                        Stream.of(component), component.path("variants").valueStream()))
                .map(component -> Nodes.text(component.path("digest")))
                .collect(toSet());
    }

    private JsonNode entryOf(String component) {
        return spec.path("components")
                .valueStream()
                .filter(entry -> Nodes.text(entry.path("name")).equals(component))
                .findFirst()
                .orElseThrow(() -> Problem.invalid("The record of " + index + " has no digest for the component "
                        + Wording.quote(component) + ". Publish the stack again."));
    }
}
