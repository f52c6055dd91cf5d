package io.stackgate.workflow.write.proof;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.AuthoredUnit;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.EnvironmentState;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds out whether the document of a promoted Stack or Unit is one that the source was read from too, and has changed since. */
final class SharedDocuments {
    private static final int COMMITS_SEARCHED = 1000;

    private final EnvironmentState source;
    private final String target;

    private final Revision specification;
    private final Map<String, Submission.Item<AuthoredStack>> stacks;
    private final Map<String, Submission.Item<AuthoredUnit>> units;
    private final Map<String, Optional<SourceComparison.Difference>> ofStacks = new HashMap<>();

    SharedDocuments(EnvironmentState source, String target, Submission submission, Revision specification) {
        this.source = source;
        this.target = target;

        this.specification = specification;
        stacks = submission.stacks().stream()
                .collect(toMap(item -> item.value().metadata().name(), item -> item));
        units = submission.units().stream()
                .collect(toMap(item -> item.value().metadata().name(), item -> item));
    }

    Optional<SourceComparison.Difference> difference(Address unit, Unit counterpart) {
        Optional<Revision> built = counterpart
                .source()
                .map(UnitSpec.Source::revision)
                .filter(source.snapshot().objects()::has);
        if (built.isEmpty() || !unit.stack().equals(counterpart.address().stack())) {
            return Optional.empty();
        }
        return unit.stack().isPresent()
                ? ofStacks.computeIfAbsent(
                        unit.stack().get(),
                        name -> Optional.ofNullable(stacks.get(name)).flatMap(item -> ofStack(item, built.get())))
                : Optional.ofNullable(units.get(unit.value())).flatMap(item -> ofUnit(item, counterpart, built.get()));
    }

    private Optional<SourceComparison.Difference> ofStack(Submission.Item<AuthoredStack> item, Revision built) {
        String name = item.value().metadata().name();
        String file = item.document().file().name();
        AuthoredStack.Spec theirs =
                source.desired().stack(name).orElseThrow().value().authored();
        if (item.value().spec().equals(theirs) || isOf(target, file)) {
            return Optional.empty();
        }
        Predicate<Revision> held = commit -> at(commit, file, AuthoredStack.class)
                .anyMatch(found ->
                        found.metadata().name().equals(name) && found.spec().equals(theirs));
        return Optional.of(built)
                .filter(held)
                .or(() -> appliedFrom(source, name, theirs).filter(held))
                .or(() -> Optional.of(built).filter(unused -> isOf(source.name(), file)))
                .map(commit -> new SourceComparison.Difference(file, commit, Optional.of(specification)));
    }

    private Optional<SourceComparison.Difference> ofUnit(
            Submission.Item<AuthoredUnit> item, Unit counterpart, Revision built) {
        String file = item.document().file().name();
        JsonNode theirs = counterpart.content();
        if (isOf(target, file)) {
            return Optional.empty();
        }
        boolean changed = at(built, file, AuthoredUnit.class)
                .anyMatch(then -> then.metadata().name().equals(counterpart.name())
                        && !then.spec().equals(item.value().spec())
                        && leadsTo(then.spec(), theirs));
        return changed
                ? Optional.of(new SourceComparison.Difference(file, built, Optional.of(specification)))
                : Optional.empty();
    }

    /** Whether all that an authored spec writes out stands in a desired one, which also has defaults and resolved references. */
    private static boolean leadsTo(JsonNode authored, JsonNode desired) {
        if (authored.isNull() || Reference.is(authored)) {
            return true;
        }
        if (authored.isObject()) {
            return authored.propertyStream().allMatch(field -> leadsTo(field.getValue(), desired.path(field.getKey())));
        }
        return authored.isArray()
                ? authored.size() == desired.size()
                        && IntStream.range(0, authored.size()).allMatch(i -> leadsTo(authored.get(i), desired.path(i)))
                : authored.asString("").equals(desired.asString(""));
    }

    /** A Stack that was applied alone comes from another commit than its Units, which only its own commit's message names. */
    static Optional<Revision> appliedFrom(EnvironmentState source, String stack, AuthoredStack.Spec spec) {
        ObjectStore objects = source.snapshot().objects();
        return objects.history(source.desiredRevision().orElseThrow())
                .limit(COMMITS_SEARCHED)
                .takeWhile(commit -> source.withDesired(commit.revision())
                        .desired()
                        .stack(stack)
                        .filter(found -> found.value().authored().equals(spec))
                        .isPresent())
                .reduce((later, earlier) -> earlier)
                .flatMap(commit -> commit.message()
                        .trailer(Trailers.SPECIFICATION_REVISION)
                        .or(() -> commit.message().trailer(Trailers.SOURCE_REVISION)))
                .flatMap(Revision::parse)
                .filter(objects::has);
    }

    private <T> Stream<T> at(Revision commit, String file, Class<T> type) {
        return SourceComparison.authoredIn(source.snapshot().objects().tree(commit), file, type);
    }

    private boolean isOf(String environment, String file) {
        return file.startsWith(source.snapshot().controls().layout().environmentFolder(environment) + "/");
    }
}
