package io.stackgate.workflow.write.proof;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.Acquisition;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.SourceDeclarations;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * Compares a target's Units with those that stand for them in a source environment. What both read has to be the same;
 * what only the target reads is its own configuration.
 */
public final class SourceComparison {
    /**
     * Something that both read, and that is not what the source's Unit was built from.
     *
     * @param ran the commit that the source's Unit was built from
     * @param taken the commit that the target has it from, if it is known to be the same file
     */
    public record Difference(String what, Revision ran, Optional<Revision> taken) {
        String inWords(String source) {
            return "%s differs from what %s ran, which is commit %s.".formatted(what, source, ran);
        }
    }

    /** What a Unit is made from, or will be once it no longer waits. */
    public record Build(Revision revision, Function<Tree, Set<String>> reads) {
        public static Optional<Build> of(Unit unit) {
            return unit.source().map(source -> new Build(source.revision(), unit.spec()::filesRead));
        }

        public static Optional<Build> of(Address address, DesiredState state) {
            return of(address, state, state.unit(address).map(Stored::value));
        }

        /** Only a document tells all that a driver reads, so one that waits borrows that from a Unit of the same folder. */
        public static Optional<Build> of(Address address, DesiredState state, Optional<Unit> like) {
            Optional<UnitTemplate> planned = waitingAs(address, state);
            if (planned.isEmpty()) {
                return state.unit(address).flatMap(unit -> of(unit.value()));
            }
            JsonNode written = planned.get().spec().path("source");
            List<String> inputs = written.hasNonNull("inputs")
                    ? Nodes.texts(written.get("inputs")).toList()
                    : null;
            String path = Nodes.text(written.path("path"));
            Optional<Unit> lender = like.filter(unit -> unit.source()
                    .filter(theirs -> theirs.path().equals(path) && Objects.equals(theirs.inputs(), inputs))
                    .isPresent());
            return planned.get()
                    .revision()
                    .map(revision -> new Build(
                            revision,
                            commit -> lender.map(unit -> unit.spec().filesRead(commit))
                                    .orElseGet(() -> new UnitSpec.Source(path, revision, null, null, inputs)
                                            .filesIn(commit, inputs))));
        }
    }

    private final EnvironmentState source;
    private final DesiredState target;
    private final ObjectStore objects;
    private final List<String> templateFiles;
    private final Map<List<Object>, Optional<Difference>> templates = new HashMap<>();

    public SourceComparison(EnvironmentState source, DesiredState target) {
        this(source, target, List.of());
    }

    /** {@code templateFiles} are those that the target's templates are being read from, wherever they lie. */
    SourceComparison(EnvironmentState source, DesiredState target, List<String> templateFiles) {
        this.templateFiles = templateFiles;
        this.source = source;
        this.target = target;
        this.objects = source.snapshot().objects();
    }

    /** The plan of a Stack's Unit that waits. */
    static Optional<UnitTemplate> waitingAs(Address address, DesiredState state) {
        return stackOf(address, state)
                .filter(stack -> !stack.isHeld()
                        && (state.blocks().containsKey(address)
                                || state.unit(address).isEmpty()))
                .map(stack -> stack.plannedUnits().get(address.localName()));
    }

    /** The source's Unit of the same address or, under another name, the one whose template, artifacts or values it takes. */
    public Optional<Unit> counterpart(Address address) {
        Optional<Unit> unit = target.unit(address).map(Stored::value);
        Optional<String> kind = unit.map(found -> found.kind().name())
                .or(() -> waitingAs(address, target).map(UnitTemplate::kind));
        Stream<Address> renamed = stackOf(address, target).stream()
                .flatMap(this::stacksBehind)
                .map(stack -> Address.of(stack, address.localName()));
        return Stream.of(
                        Stream.of(address),
                        renamed,
                        unit.stream().flatMap(found -> found.inputs().promotedUnits().stream()))
                .flatMap(candidates -> candidates)
                .flatMap(candidate -> source.desired().unit(candidate).stream())
                .map(Stored::value)
                .filter(found -> !found.isDeleting()
                        && kind.equals(Optional.of(found.kind().name())))
                .findFirst();
    }

    public Optional<Difference> difference(Address address, Unit counterpart) {
        Optional<Difference> inFiles = Build.of(address, target, Optional.of(counterpart))
                .flatMap(ours -> Build.of(counterpart).flatMap(theirs -> {
                    List<String> files = differingFiles(theirs, ours, objects);
                    return files.isEmpty()
                            ? Optional.empty()
                            : Optional.of(
                                    new Difference(Wording.list(files), theirs.revision, Optional.of(ours.revision)));
                }));
        Optional<String> template =
                stackOf(address, target).map(stack -> stack.spec().templateRef().name());
        return inFiles.or(() -> stackOf(counterpart.address(), source.desired())
                .filter(stack ->
                        template.equals(Optional.of(stack.spec().templateRef().name())))
                .flatMap(stack -> {
                    // A held Stack still runs the template of the state that it was rolled back to.
                    Optional<Revision> heldAt = stack.metadata()
                            .heldAt()
                            .filter(unused -> stack.isHeld())
                            .flatMap(Revision::parse)
                            .filter(objects::has);
                    return templates.computeIfAbsent(
                            List.of(template, heldAt),
                            unused -> templateDifference(
                                    template.orElseThrow(),
                                    heldAt.map(source::withDesired).orElse(source)));
                }));
    }

    /** Whether the two read any file in common. */
    public boolean sharesFiles(Address address, Unit counterpart) {
        Function<Optional<Build>, Set<String>> files = build -> build.filter(found -> objects.has(found.revision))
                .map(found -> found.reads.apply(objects.tree(found.revision)))
                .orElse(Set.of());
        return !Collections.disjoint(files.apply(Build.of(address, target)), files.apply(Build.of(counterpart)));
    }

    /** The files that differ between two commits, of those that both would read at either: an added or a removed one too. */
    public static List<String> differingFiles(Build one, Build other, ObjectStore objects) {
        if (one.revision.equals(other.revision)) {
            return List.of();
        }
        if (!objects.has(one.revision) || !objects.has(other.revision)) {
            return List.of("Its commit, which cannot be compared since one of the two is gone,");
        }
        List<Tree> commits = List.of(objects.tree(one.revision), objects.tree(other.revision));
        Function<Build, Set<String>> read = build -> commits.stream()
                .flatMap(commit -> build.reads.apply(commit).stream())
                .collect(toSet());
        List<String> changed = read.apply(other).stream()
                .filter(path ->
                        !commits.get(0).entry(path).equals(commits.get(1).entry(path)))
                .sorted()
                .toList();
        return changed.isEmpty()
                ? changed
                : changed.stream().filter(read.apply(one)::contains).toList();
    }

    /** Two templates of one name are one, unless the source's stands in a file that is still there and does not hold the target's. */
    private Optional<Difference> templateDifference(String name, EnvironmentState running) {
        StackTemplate ours = target.template(name).orElseThrow().value();
        StackTemplate theirs = running.desired()
                .template(name)
                .or(() -> source.desired().template(name))
                .orElseThrow()
                .value();
        if (ours.spec().contentDigest().equals(theirs.spec().contentDigest())) {
            return Optional.empty();
        }
        Revision ran = theirs.revision().or(source::desiredRevision).orElseThrow();
        List<String> files = filesHolding(theirs);
        if (files.isEmpty()) {
            return Optional.of(new Difference(ours.id().toString(), ran, Optional.empty()));
        }
        return files.stream()
                .filter(path -> holds(ours, path)
                        || commitOf(ours)
                                .filter(commit -> commit.file(path).isEmpty())
                                .isPresent())
                .findFirst()
                .map(path -> new Difference(ours.id() + " in " + path, ran, ours.revision()));
    }

    private List<String> filesHolding(StackTemplate template) {
        SourceDeclarations layout = source.snapshot().controls().layout();
        Stream<String> usual = Stream.of(
                        RelativePath.normalize(layout.project().spec().stackTemplatesPath()),
                        layout.environmentFolder(source.name()))
                .flatMap(folder -> commitOf(template).stream()
                        .flatMap(commit -> commit.subtree(folder).leaves().stream())
                        .map(file -> RelativePath.join(folder, file.path())))
                .filter(path -> Format.stem(path).isPresent()
                        && !path.startsWith(layout.environmentFolder(source.name()) + "/stacks/"));
        return Stream.concat(templateFiles.stream(), usual)
                .distinct()
                .filter(path -> holds(template, path))
                .toList();
    }

    private boolean holds(StackTemplate template, String path) {
        return commitOf(template).stream()
                .flatMap(commit -> authoredIn(commit, path, AuthoredTemplate.class))
                .anyMatch(found -> found.metadata().name().equals(template.name())
                        && found.spec() instanceof AuthoredTemplate.Content content
                        && content.digest().equals(template.spec().contentDigest()));
    }

    /** The documents of one type in a file, as far as they can be read. */
    static <T> Stream<T> authoredIn(Tree commit, String path, Class<T> type) {
        Faults ignored = new Faults();
        return commit
                .file(path)
                .flatMap(file -> ignored.attempt(
                        () -> commit.source(file, Limits.AUTHORED).documents(Limits.AUTHORED)))
                .orElse(List.of())
                .stream()
                .flatMap(document -> ignored.attempt(() -> document.as(type)).stream());
    }

    private Optional<Tree> commitOf(StackTemplate template) {
        return template.revision().filter(objects::has).map(objects::tree);
    }

    /** A Stack that the target has too stands for that one, and not for every other Stack of its template. */
    private Stream<String> stacksBehind(Stack stack) {
        Stream<String> ofTemplate = target.template(stack.spec().templateRef().name()).stream()
                .flatMap(template -> template.value().spec().acquisition().resolvedSource()
                                instanceof Acquisition.ResolvedPromotion promoted
                        ? Stream.of(promoted.fromPromotion().stack())
                        : Stream.empty())
                .filter(name -> target.stack(name).isEmpty());
        return Stream.concat(
                stack.spec().artifactImports().stream()
                        .map(wanted -> wanted.fromPromotion().stack()),
                ofTemplate);
    }

    static Optional<Stack> stackOf(Address address, DesiredState state) {
        return address.stack().flatMap(state::stack).map(Stored::value);
    }
}
