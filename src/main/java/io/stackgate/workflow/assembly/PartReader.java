package io.stackgate.workflow.assembly;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.ValueCount;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.model.composition.ComponentFiles;
import io.stackgate.model.composition.ParsedFiles;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.composition.StackMember;
import io.stackgate.model.state.Catalog;
import io.stackgate.outside.oci.BundleCache;
import io.stackgate.outside.oci.ConfigBundle;
import io.stackgate.outside.oci.PinnedReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the components of one manifest. */
final class PartReader {
    private final SourcePaths paths;
    private final BundleCache bundles;
    private final ParsedFiles parsed;
    private final ValueCount values = new ValueCount();
    private long bytes;

    PartReader(SourcePaths paths, BundleCache bundles, ParsedFiles parsed) {
        this.paths = paths;
        this.bundles = bundles;
        this.parsed = parsed;
    }

    /** Faults without a place of their own are placed at the entry's field. */
    Part read(StackManifest.Entry entry, Origin origin) {
        try {
            if (entry.bundle() == null) {
                return packed(
                        entry, paths.require(requireNonNullElse(entry.render(), String.valueOf(entry.authored()))));
            }
            PinnedReference bundle = PinnedReference.ofUri(entry.bundle()).orElseThrow();
            return entry.receipt() == null
                    ? withAttachedReceipt(entry, bundle, null)
                    : pulled(
                            entry,
                            bundle,
                            BundleReceipt.read(paths.read(paths.require(entry.receipt()), Limits.AUTHORED)));
        } catch (Problem problem) {
            throw problem.placed(origin, "/" + entry.form()).about("component " + entry.name());
        }
    }

    /** A receipt is chosen, and kept, only once the bundle has been found to match it. */
    Part withAttachedReceipt(StackManifest.Entry entry, PinnedReference bundle, @Nullable Digest wanted) {
        return bundles.attached(
                        bundle,
                        wanted,
                        record -> BundleReceipt.among(record, bundle).map(receipt -> pulled(entry, bundle, receipt)))
                .orElseThrow(
                        () -> Problem.invalid(
                                "No receipt is attached to " + bundle
                                        + ", so nothing vouches for its files. Check the digest, name a receipt with 'receipt', or publish the bundle again."));
    }

    private Part pulled(StackManifest.Entry entry, PinnedReference bundle, BundleReceipt receipt) {
        receipt.requireFor(bundle);
        return bundles.open(bundle, (manifest, files) -> {
            BundleReceipt.Verified verified = receipt.verify(bundle, files);
            List<StackMember.File> read = parse(verified.configuration(), path -> bundle.repository() + "/" + path);
            StackMember member = new StackMember(
                    entry.name(),
                    entry.plane(),
                    entry.order(),
                    entry.form(),
                    bundle.uri(),
                    bundle.digest(),
                    read,
                    Stream.concat(verified.unlisted().stream(), BundleCache.otherLayers(bundle, manifest).stream())
                            .toList());
            return new Part.Pulled(member, receipt, bundle, manifest);
        });
    }

    private Part packed(StackManifest.Entry entry, Entry source) {
        SortedMap<String, byte[]> files = new TreeMap<>(JsonWriter.BY_CODE_POINT);
        ComponentFiles.of(paths.tree(), source, entry.name())
                .forEach((name, file) ->
                        files.put(name, paths.read(file, Limits.PAYLOAD).bytes()));
        List<StackMember.File> read =
                parse(files, path -> source.isFolder() ? RelativePath.join(source.path(), path) : source.path());
        ConfigBundle bundle = new ConfigBundle(entry.name(), files);
        ObjectNode provenance =
                Nodes.object().put("kind", entry.form().toString()).put("name", entry.name());
        chartsBeside(source).ifPresent(charts -> provenance.set("charts", charts));
        return new Part.Packed(
                new StackMember(
                        entry.name(),
                        entry.plane(),
                        entry.order(),
                        entry.form(),
                        source.path(),
                        bundle.manifest().digest(),
                        read,
                        List.of()),
                BundleReceipt.of(entry.name(), provenance, files, bundle),
                bundle);
    }

    /** The manifest's format has no field for a render's receipt, so that stands beside it, as {@code <name>.receipt.yaml}. */
    private Optional<JsonNode> chartsBeside(Entry source) {
        return Catalog.locate(paths.tree(), Format.stem(source.path()).orElse(source.path()) + ".receipt")
                .map(file -> BundleReceipt.read(paths.read(file, Limits.AUTHORED))
                        .tree()
                        .at("/spec/source/charts"))
                .filter(JsonNode::isArray);
    }

    private List<StackMember.File> parse(Map<String, byte[]> files, UnaryOperator<String> shownAs) {
        bytes += files.values().stream().mapToLong(content -> content.length).sum();
        if (bytes > Limits.PAYLOAD.bytes()) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    "The components are together larger than the limit of " + Wording.mebibytes(Limits.PAYLOAD.bytes())
                            + ". Split the stack.");
        }
        Faults faults = new Faults();
        List<StackMember.File> read = files.entrySet().stream()
                .flatMap(file -> faults
                        .attempt(() -> parsed.of(
                                file.getKey(), new SourceFile(shownAs.apply(file.getKey()), file.getValue()), values))
                        .stream())
                .toList();
        faults.throwIfAny();
        return read;
    }
}
