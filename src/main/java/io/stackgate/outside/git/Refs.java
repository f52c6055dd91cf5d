package io.stackgate.outside.git;

import io.stackgate.base.tree.Revision;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/** A repository's branches and tags at one moment. Branches are named without {@code refs/heads/}. */
public record Refs(NavigableMap<String, ObjectId> all, String defaultBranch) {
    public static final String MAIN = "main";

    /** Without a HEAD that names an existing branch, the default branch is main, or else master. */
    public static Refs of(Collection<Ref> refs, @Nullable Ref head) {
        NavigableMap<String, ObjectId> all = new TreeMap<>();
        for (Ref ref : refs) {
            if (ref.getObjectId() != null
                    && (ref.getName().startsWith(Constants.R_HEADS)
                            || ref.getName().startsWith(Constants.R_TAGS))) {
                all.put(ref.getName(), ref.getObjectId());
            }
        }
        Stream<String> named = head != null && head.isSymbolic()
                ? Stream.of(Repository.shortenRefName(head.getTarget().getName()))
                : Stream.empty();
        return new Refs(
                all,
                Stream.concat(named, Stream.of(MAIN, "master"))
                        .filter(name -> all.containsKey(Constants.R_HEADS + name))
                        .findFirst()
                        .orElse(MAIN));
    }

    public static Refs of(Repository repository) {
        return Uncheck.get(() -> of(repository.getRefDatabase().getRefs(), repository.exactRef(Constants.HEAD)));
    }

    public static boolean isValidBranch(String name) {
        return !name.startsWith("-")
                && !name.equals(Constants.HEAD)
                && Repository.isValidRefName(Constants.R_HEADS + name);
    }

    public Optional<Revision> branch(String name) {
        return ref(Constants.R_HEADS + name).map(ObjectStore::revision);
    }

    /** The branches whose names start with the prefix. */
    public NavigableMap<String, Revision> branches(String prefix) {
        NavigableMap<String, Revision> found = new TreeMap<>();
        String from = Constants.R_HEADS + prefix;
        all.subMap(from, from + Character.MAX_VALUE)
                .forEach((name, id) -> found.put(name.substring(Constants.R_HEADS.length()), ObjectStore.revision(id)));
        return found;
    }

    /** What leads from these branches to the later ones. */
    public List<BranchChange> movesTo(Refs later) {
        return Stream.concat(
                        all.entrySet().stream()
                                .filter(ref -> !ref.getValue().equals(later.all.get(ref.getKey())))
                                .map(Map.Entry::getKey),
                        later.all.keySet().stream().filter(ref -> !all.containsKey(ref)))
                .filter(ref -> ref.startsWith(Constants.R_HEADS))
                .map(ref -> ref.substring(Constants.R_HEADS.length()))
                .map(branch -> move(branch, later.branch(branch).orElse(null)))
                .toList();
    }

    /** The change that moves a branch from where it is now. Null deletes it. */
    public BranchChange move(String branch, @Nullable Revision to) {
        return new BranchChange(branch, branch(branch).orElse(null), to);
    }

    public Refs with(Collection<BranchChange> changes) {
        NavigableMap<String, ObjectId> after = new TreeMap<>(all);
        changes.forEach(change -> after.compute(
                change.ref(), (name, before) -> change.to() == null ? null : ObjectStore.id(change.to())));
        return new Refs(after, defaultBranch);
    }

    /** Whether any of the branches is not where the change expects it. */
    public boolean contradicts(Collection<BranchChange> changes) {
        return changes.stream().anyMatch(change -> !branch(change.branch()).equals(Optional.ofNullable(change.from())));
    }

    public Optional<ObjectId> ref(String fullName) {
        return Optional.ofNullable(all.get(fullName));
    }
}
