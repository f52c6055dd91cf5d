package io.stackgate.workflow.preview;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.SourceContext;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.SourceDeclarations;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The templates, Stacks and direct Units of one environment that a branch has a bearing on: by their documents, or by the files that they read. */
final class TouchedStacks {
    private final EnvironmentState state;
    private final DesiredState live;
    private final Set<ResourceId> byFiles = new TreeSet<>();
    private final Collection<String> changed;
    private final SourceDeclarations layout;

    TouchedStacks(EnvironmentState state, SourceDeclarations layout, Tree base, Collection<String> changed) {
        this.state = state;
        this.layout = layout;
        this.changed = changed;
        live = state.desired();
        for (ResourceId id : live.select(IndexQuery.family(Family.UNIT))) {
            if (!live.isOfAnApp(id.root())) {
                live.unit(id.address())
                        .map(Stored::value)
                        .filter(unit -> !unit.isDeleting())
                        .flatMap(unit -> followedRoot(unit)
                                .filter(root -> !byFiles.contains(root)
                                        && Stream.of(base, layout.tree())
                                                .anyMatch(commit -> !Collections.disjoint(
                                                        new Faults()
                                                                .attempt(() -> unit.spec()
                                                                        .filesRead(commit))
                                                                .orElse(Set.of()),
                                                        changed))))
                        .ifPresent(byFiles::add);
            }
        }
    }

    /** What has to be applied for a Unit to take up a new commit. One that names a commit of its own, or another repository, takes up none. */
    private Optional<ResourceId> followedRoot(Unit unit) {
        if (unit.address().stack().isEmpty()) {
            return Optional.of(unit.id());
        }
        return unit.address()
                .stack()
                .flatMap(live::stack)
                .flatMap(stack -> ownTemplate(stack.value().spec().templateRef().name()))
                .map(StackTemplate::id);
    }

    private Optional<StackTemplate> ownTemplate(String name) {
        return live.template(name)
                .map(Stored::value)
                .filter(template -> template.spec().sourceContext() != null
                        && template.spec().sourceContext().repository().equals(SourceContext.OWN_REPOSITORY));
    }

    /** What to apply at the base, or at the branch's commit. */
    List<Document> documentsAt(Tree commit) {
        List<Document> written = changed.stream()
                .filter(this::mayBeOurs)
                .flatMap(path -> commit.file(path).filter(file -> file.mode().isFile()).stream())
                .flatMap(file -> read(commit, file))
                .toList();
        Set<String> used = written.stream()
                .filter(this::isInOurFolder)
                .map(document -> Nodes.text(document.tree().at("/spec/template")))
                .collect(toSet());
        Map<ResourceId, Document> documents = new TreeMap<>();
        // Without its template, a Stack would read its files at that template's older commit.
        used.stream()
                .filter(name -> name.matches(Name.FORM))
                .flatMap(name -> ownTemplate(name).stream())
                .filter(template -> !live.isOfAnApp(template.id()))
                .forEach(template -> documents.put(template.id(), asAuthored(template)));
        byFiles.forEach(root ->
                documents.put(root, asAuthored(live.resource(root).orElseThrow().value())));
        written.stream()
                .sorted(comparing(this::isInOurFolder))
                .forEach(document -> idOf(document)
                        .filter(id -> !live.isOfAnApp(id)
                                && (isInOurFolder(document)
                                        || live.resource(id).isPresent()
                                        || (id.family() == Family.STACK_TEMPLATE && used.contains(id.name()))))
                        .ifPresent(id -> documents.put(id, document)));
        return List.copyOf(documents.values());
    }

    /** A file that cannot be read may be a chart's template. It is a fault only in the environment's own folder. */
    private Stream<Document> read(Tree commit, Entry file) {
        Supplier<List<Document>> reading =
                () -> commit.source(file, Limits.AUTHORED).documents(Limits.AUTHORED);
        return (isBelow(file.path(), state.name())
                                && commit.id().equals(layout.tree().id())
                                && new String(commit.read(file), UTF_8).contains("gitopsctr.io/")
                        ? reading.get()
                        : new Faults().attempt(reading).orElse(List.of()))
                .stream();
    }

    private boolean mayBeOurs(String path) {
        return Format.stem(path.toLowerCase(Locale.ROOT)).isPresent()
                && (isBelow(path, state.name())
                        || layout.environmentNames().stream().noneMatch(other -> isBelow(path, other)));
    }

    private boolean isInOurFolder(Document document) {
        return isBelow(document.file().name(), state.name());
    }

    private boolean isBelow(String path, String environment) {
        return path.startsWith(layout.environmentFolder(environment) + "/");
    }

    /** A template that only a promotion can select is passed over. */
    private static Optional<ResourceId> idOf(Document document) {
        JsonNode tree = document.tree();
        String group = Nodes.text(tree.path("apiVersion"));
        Family family = group.equals(ApiGroups.UNIT)
                ? Family.UNIT
                : Stream.of(Family.STACK, Family.STACK_TEMPLATE)
                        .filter(one ->
                                group.equals(ApiGroups.CORE) && one.title().equals(Nodes.text(tree.path("kind"))))
                        .findFirst()
                        .orElse(null);
        return Optional.ofNullable(family)
                .filter(unused -> tree.at("/spec/source/fromPromotion").isMissingNode())
                .flatMap(found -> Optional.of(Nodes.text(tree.at("/metadata/name")))
                        .filter(name -> name.matches(Name.FORM))
                        .map(name -> new ResourceId(found, name)));
    }

    private static Document asAuthored(Resource resource) {
        ObjectNode tree;
        if (resource instanceof StackTemplate template) {
            tree = Binder.write(new AuthoredTemplate(
                    new NameOnlyMetadata(template.name()), template.spec().content()));
        } else {
            tree = resource.document()
                    .deepCopy()
                    .retain("apiVersion", "kind", "spec")
                    .set("metadata", Binder.write(new NameOnlyMetadata(resource.name())));
            tree.withObjectProperty("spec")
                    .remove(List.of("materialization", "resolvedInputs"))
                    .removeNulls()
                    .withObjectProperty("source")
                    .retain("path", "inputs");
        }
        return SourceFile.of(resource.id().toString() + ".json", JsonWriter.canonical(tree))
                .document(Limits.AUTHORED);
    }
}
