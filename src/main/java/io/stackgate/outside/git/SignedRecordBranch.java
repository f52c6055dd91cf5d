package io.stackgate.outside.git;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A branch of records that only the service can write, whoever can push. Its content is that of its newest commit that
 * the service signed: commits by anyone else stay in the history, and are passed over. A signature covers the commit's
 * parent, so an old state cannot be played back either, short of a force push.
 */
public final class SignedRecordBranch {
    private static final Logger LOG = LoggerFactory.getLogger(SignedRecordBranch.class);
    private static final String TRAILER = "Ledger";

    private final ObjectStore objects;
    private final String branch;
    private final Cache<Revision, Optional<Revision>> trusted =
            Caffeine.newBuilder().maximumSize(64).executor(Runnable::run).build();

    public SignedRecordBranch(ObjectStore objects, String branch) {
        this.objects = objects;
        this.branch = branch;
    }

    public Tree read(Refs refs) {
        return signedHead(refs).map(objects::tree).orElseGet(objects::emptyTree);
    }

    /** The commit whose content counts. */
    public Optional<Revision> signedHead(Refs refs) {
        return refs.branch(branch).flatMap(head -> trusted.get(head, this::newestSigned));
    }

    /** Whether the branch has commits, but none by a known key. What it says is then not known. */
    public boolean isUnsigned(Refs refs) {
        return refs.branch(branch).isPresent() && signedHead(refs).isEmpty();
    }

    /** What the branch's head holds, signed or not. */
    public Tree readUnverified(Refs refs) {
        return objects.tree(refs, branch);
    }

    /** Records a new state. The commits in {@code keep} become further parents, and so stay reachable for good. */
    public BranchChange write(
            Refs refs, Tree tree, List<Revision> keep, Commit.Author author, Instant time, CommitMessage message) {
        List<Revision> parents =
                Stream.concat(refs.branch(branch).stream(), keep.stream()).toList();
        Revision written = objects.write(tree, parents, author, time, message.with(TRAILER, branch));
        trusted.put(written, Optional.of(written));
        return refs.move(branch, written);
    }

    private Optional<Revision> newestSigned(Revision head) {
        Set<Revision> seen = new HashSet<>(Set.of(head));
        Deque<Revision> open = new ArrayDeque<>(seen);
        Optional<Revision> newest = Optional.empty();
        while (!open.isEmpty()) {
            Commit commit = objects.commit(open.remove());
            if (commit.message().trailer(TRAILER).equals(Optional.of(branch)) && objects.isOurs(commit.revision())) {
                newest = newest.filter(other -> !objects.isAncestor(other, commit.revision()))
                        .or(() -> Optional.of(commit.revision()));
            } else {
                commit.parents().stream().filter(seen::add).forEach(open::add);
            }
        }
        if (!newest.equals(Optional.of(head))) {
            LOG.warn(
                    "The head {} of {} is not signed with a known key, and does not count. If the key was replaced, list the old one in stackgate.trusted-signing-keys.",
                    head,
                    branch);
        }
        return newest;
    }
}
