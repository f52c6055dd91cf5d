package io.stackgate.workflow.assembly;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.Entry;
import io.stackgate.model.composition.ParsedFiles;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.driver.ChartRenderer;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads stacks. A manifest is validated whole before any file or registry is asked. */
@Component
public final class Assembler {
    private final ParsedFiles parsed = new ParsedFiles();
    private final ChartRenderer.Factory helm;

    Assembler(ChartRenderer.Factory helm) {
        this.helm = helm;
    }

    public Assembly read(Snapshot snapshot, ManifestRequest subject) {
        SourcePaths root = SourcePaths.of(snapshot, subject.revision());
        if (subject.body() != null) {
            return read(snapshot.project(), subject.body().document(Limits.AUTHORED), root, null);
        }
        return subject.index() != null
                ? published(snapshot.project(), subject.index(), root)
                : named(snapshot.project(), requireNonNull(subject.file()), root, null);
    }

    /** A stack by its name or path. Given a cluster, each component's variant for that one stands in for it. */
    public Assembly named(Project project, String nameOrPath, SourcePaths paths, @Nullable String cluster) {
        Entry file = paths.manifest(nameOrPath, "stacks");
        return read(project, paths.read(file, Limits.AUTHORED).document(Limits.AUTHORED), paths.from(file), cluster);
    }

    /** A published stack. Its components keep the form that they had, so that the same checks apply. */
    public Assembly published(Project project, String uri, SourcePaths paths) {
        IndexRecord record = IndexRecord.read(project.bundles(), uri);
        Document document = record.manifest().document(Limits.AUTHORED);
        StackManifest manifest = document.as(StackManifest.class);
        PartReader reader = new PartReader(paths, project.bundles(), parsed);
        List<Part> parts = each(
                manifest,
                (entry, number) -> reader.withAttachedReceipt(
                        entry, record.bundleOf(entry.name()), record.receiptOf(entry.name())));
        return new Assembly(document, manifest, parts, paths, helm.using(project.charts()), record.verdict());
    }

    /** A stack of one component, which another document declares at {@code origin}. */
    public Assembly single(
            Project project, StackManifest.Entry entry, Document declaring, Origin origin, SourcePaths paths) {
        StackManifest manifest = new StackManifest(
                new StackManifest.Title(entry.name()),
                new StackManifest.Spec(
                        null, null, List.of(entry), new StackManifest.Bindings(List.of(), List.of()), null));
        Part part = new PartReader(paths, project.bundles(), parsed).read(entry, origin);
        return new Assembly(declaring, manifest, List.of(part), paths, helm.using(project.charts()), null);
    }

    private Assembly read(Project project, Document document, SourcePaths paths, @Nullable String cluster) {
        if (!Nodes.text(document.tree().path("apiVersion")).equals(StackManifest.API)) {
            throw document.refuse(
                    "/apiVersion",
                    "This is not a stack manifest, whose apiVersion is " + StackManifest.API
                            + ". A Stack of gitopsctr.io goes to an environment's apply.");
        }
        StackManifest manifest = document.as(StackManifest.class);
        PartReader reader = new PartReader(paths, project.bundles(), parsed);
        List<Part> parts = each(
                manifest,
                (entry, number) -> reader.read(
                        cluster == null ? entry : entry.on(cluster), document.below("/spec/components/" + number)));
        return new Assembly(document, manifest, parts, paths, helm.using(project.charts()), null);
    }

    private static List<Part> each(StackManifest manifest, BiFunction<StackManifest.Entry, Integer, Part> read) {
        Faults faults = new Faults();
        List<StackManifest.Entry> entries = manifest.spec().components();
        List<Part> parts = IntStream.range(0, entries.size())
                .boxed()
                .flatMap(i -> faults.attempt(() -> read.apply(entries.get(i), i)).stream())
                .toList();
        faults.throwIfAny();
        return parts;
    }
}
