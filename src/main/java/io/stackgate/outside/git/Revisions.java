package io.stackgate.outside.git;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/** Turns what a caller names into an exact commit. */
public final class Revisions {
    private static final Pattern COMMIT = Pattern.compile("[0-9a-fA-F]{7,40}");

    private static final Pattern MANAGED = Pattern.compile("refs/heads/(?:gitopsctr|stackgate)/");

    private Revisions() {}

    /**
     * A commit, branch or tag. A commit that is merely still in the store, with nothing reaching it, does not count.
     */
    public static Revision resolve(ObjectStore objects, Refs refs, String name) {

        List<String> fullNames = fullNames(refs, name);
        if (fullNames.size() > 1) {
            throw Problem.invalid("%s is both a branch and a tag. Say %s or %s."
                    .formatted(Wording.quote(name), fullNames.get(0), fullNames.get(1)));
        }
        Optional<Revision> found = fullNames.isEmpty()
                ? commit(objects, refs, name)
                : refs.ref(fullNames.get(0)).flatMap(objects::peel);
        return found.orElseThrow(() -> Problem.invalid(
                "The repository has no branch or tag " + Wording.quote(name) + ", and reaches no such commit. "
                        + (name.matches(".*[~^].*")
                                ? "A relative name is not supported: give the commit's id."
                                : "Check the name, and that it has been pushed.")));
    }

    /** A whole commit id always means that commit, so that nobody can shadow it with a branch of that name. */
    public static List<String> fullNames(Refs refs, String name) {
        if (ObjectId.isId(name)) {
            return List.of();
        }
        Stream<String> candidates = name.equals(Constants.HEAD)
                ? Stream.of(Constants.R_HEADS + refs.defaultBranch())
                : name.startsWith(Constants.R_REFS)
                        ? Stream.of(name)
                        : Stream.of(Constants.R_HEADS + name, Constants.R_TAGS + name);
        return candidates.filter(candidate -> refs.ref(candidate).isPresent()).toList();
    }

    private static Optional<Revision> commit(ObjectStore objects, Refs refs, String name) {
        if (!COMMIT.matcher(name).matches()) {
            return Optional.empty();
        }
        List<Revision> found =
                objects.walk(walk -> walk.getObjectReader().resolve(AbbreviatedObjectId.fromString(name))).stream()
                        .flatMap(id -> objects.peel(id).stream())
                        .filter(commit -> isReachable(objects, refs, commit))
                        .toList();
        if (found.size() > 1) {
            throw Problem.invalid("Several commits start with " + name + ". Give more digits.");
        }
        return found.stream().findFirst();
    }

    private static boolean isReachable(ObjectStore objects, Refs refs, Revision commit) {
        // The service's own branches are many and young, and hardly ever hold what a caller names, so they come last.
        Map<Boolean, List<ObjectId>> tips = refs.all().entrySet().stream()
                .collect(partitioningBy(
                        ref -> MANAGED.matcher(ref.getKey()).lookingAt(), mapping(Map.Entry::getValue, toList())));
        return refs.all().containsValue(ObjectStore.id(commit))
                || Stream.of(false, true)
                        .anyMatch(managed -> objects.isReachedFrom(commit, requireNonNull(tips.get(managed))));
    }
}
