package io.stackgate.workflow.review;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.base.tree.TreeIndex;
import io.stackgate.model.state.Catalog;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.SignedRecordBranch;
import io.stackgate.project.BranchesMoved;
import io.stackgate.project.SignedBranches;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.write.proof.Trailers;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A project's Changes at one moment. Each has a folder: {@code open/<id>}, and once it has ended {@code closed/<id /
 * 1000>/<id>}, so that listing the open ones reads no others.
 */
public final class ChangeLog {
    private static final String BRANCH = SignedBranches.CHANGES;
    private static final String RECORD = "/change.json";
    private static final String REQUEST = "/request.json";

    private static final Pattern CLOSED_RECORD = Pattern.compile("closed/[0-9]+/([0-9]{1,9})" + Pattern.quote(RECORD));
    private static final int SEARCHED = 200;

    private static final Cache<Oid, ChangeRequest> ABRIDGED = Caffeine.newBuilder()
            .maximumWeight(100_000)
            .weigher((Oid blob, ChangeRequest request) ->
                    50 + request.resourcesRead().size())
            .executor(Runnable::run)
            .build();

    private final Snapshot snapshot;
    private final SignedRecordBranch ledger;
    private final Tree tree;

    public ChangeLog(Snapshot snapshot) {
        this.snapshot = snapshot;
        this.ledger = snapshot.project().ledger(BRANCH);
        this.tree = ledger.read(snapshot.refs());
    }

    public Optional<ChangeRecord> find(String id) {
        if (!id.matches("[1-9][0-9]{0,8}")) {
            return Optional.empty();
        }
        int number = Integer.parseInt(id);
        return read(openFolder(number)).filter(this::isOurs).or(() -> read(closedFolder(number)));
    }

    /** A record in an earlier state of the log. */
    public static Optional<ChangeRecord> recordIn(Tree earlier, Catalog catalog, String id) {
        return Optional.of(id)
                .filter(text -> text.matches("[1-9][0-9]{0,8}"))
                .map(Integer::valueOf)
                .flatMap(number -> read(catalog, earlier, openFolder(number))
                        .or(() -> read(catalog, earlier, closedFolder(number))));
    }

    boolean has(int id) {
        return tree.entry(openFolder(id)).or(() -> tree.entry(closedFolder(id))).isPresent();
    }

    /** The Change that a desired commit landed, if it is one that the record vouches for. */
    public Optional<ChangeRecord> landedBy(Commit commit) {
        return commit.message()
                .trailer(Trailers.CHANGE)
                .flatMap(this::find)
                .filter(record -> record.proposal().revision().equals(commit.revision())
                        || (record.ending() != null
                                && commit.revision().equals(record.ending().revision())));
    }

    /** The Change that someone else's commit brought in by a squash. Only the latest ones are looked through. */
    public Optional<ChangeRecord> mergedAs(Commit commit, String environment) {
        return all(Integer.MAX_VALUE, id -> true)
                .limit(SEARCHED)
                .filter(record -> record.environment().equals(environment)
                        && record.ending() != null
                        && commit.revision().equals(record.ending().revision()))
                .findFirst();
    }

    /** Newest first. */
    public Stream<ChangeRecord> open() {
        return numbers(tree, "open")
                .flatMap(id -> read(openFolder(id)).stream())
                .filter(this::isOurs);
    }

    /** Whether the push has written any Change. It reads no object. */
    public static boolean isTouchedBy(BranchesMoved push) {
        return !push.before().branch(BRANCH).equals(push.after().branch(BRANCH));
    }

    Tree tree() {
        return tree;
    }

    /** The open Changes and the latest closed ones. */
    Stream<ChangeRecord> latest() {
        return Stream.concat(open(), all(Integer.MAX_VALUE, id -> true).limit(SEARCHED))
                .distinct();
    }

    /** Those whose records are new or differ from the earlier log's, oldest first. */
    public List<ChangeRecord> changedSince(ChangeLog earlier) {
        return changedSince(earlier.tree);
    }

    List<ChangeRecord> changedSince(Tree earlier) {
        return earlier.changedPaths(tree).stream()
                .filter(path -> path.endsWith(RECORD))
                .flatMap(path -> read(path.substring(0, path.length() - RECORD.length())).stream())
                .filter(this::isOurs)
                .sorted(Comparator.comparingInt(ChangeRecord::id))
                .toList();
    }

    /** Finds closed Changes without reading them, once it has read them all. It outlives a log. */
    static TreeIndex<ChangeClosing, Integer> newIndex(Catalog catalog) {
        return new TreeIndex<>(
                path -> Optional.of(CLOSED_RECORD.matcher(path))
                        .filter(Matcher::matches)
                        .map(found -> Integer.valueOf(found.group(1))),
                (tree, id) -> read(catalog, tree, closedFolder(id))
                        .map(ChangeClosing::keysOf)
                        .orElse(Set.of()));
    }

    /** The ids of the open Changes, and of those that were closed in one of the given ways. */
    Set<Integer> openOr(Collection<ChangeClosing> ways, TreeIndex<ChangeClosing, Integer> index) {
        return Stream.concat(numbers(tree, "open"), index.findAll(tree, ways).stream())
                .collect(toSet());
    }

    /** Those below an id whose ids are wanted, newest first, each read when it is reached. */
    Stream<ChangeRecord> all(int below, IntPredicate wanted) {
        return IntStream.iterate(Math.min(below, lastId(tree) + 1) - 1, id -> id > 0, id -> id - 1)
                .filter(wanted)
                .mapToObj(id -> find(Integer.toString(id)))
                .flatMap(Optional::stream);
    }

    ChangeRequest request(ChangeRecord record) {
        return snapshot.project().catalog().read(tree, requestFile(record), ChangeRequest.class);
    }

    /** For what looks at every open Change, such as each poll: a whole request may hold many megabytes. */
    ChangeRequest abridgedRequest(ChangeRecord record) {
        return ABRIDGED.get(requestFile(record).id(), unused -> request(record).abridged());
    }

    /** Records that do not count still use up their ids, so that an id never means two Changes. */
    int nextId() {
        Tree unverified = ledger.readUnverified(snapshot.refs());
        return IntStream.iterate(lastId(tree) + 1, id -> id + 1)
                .filter(id -> unverified.entry(openFolder(id)).isEmpty()
                        && unverified.entry(closedFolder(id)).isEmpty())
                .findFirst()
                .orElseThrow();
    }

    /** Stores a record. With a request comes a new candidate, which the log then keeps reachable for the audit. */
    BranchChange write(ChangeRecord record, @Nullable ChangeRequest request, Caller caller, Instant time, String what) {
        String open = openFolder(record.id());
        String folder = record.ending() == null ? open : closedFolder(record.id());
        TreeEdit edit = tree.edit()
                .remove(open)
                .graft(folder, tree.subtree(open))
                .put(folder + RECORD, Format.JSON.write(Binder.write(record)));
        if (request != null) {
            edit.put(folder + REQUEST, Format.JSON.write(Binder.write(request)));
        }
        List<Revision> keep =
                request == null ? List.of() : List.of(record.proposal().revision());
        return ledger.write(
                snapshot.refs(),
                edit.build(),
                keep,
                caller.author(),
                time,
                CommitMessage.of(what + " Change " + record.id() + " in " + record.environment()));
    }

    private Entry requestFile(ChangeRecord record) {
        String folder = record.ending() == null ? openFolder(record.id()) : closedFolder(record.id());
        return tree.file(folder + REQUEST).orElseThrow();
    }

    private boolean isOurs(ChangeRecord record) {
        return record.project().equals(snapshot.project().name());
    }

    private Optional<ChangeRecord> read(String folder) {
        return read(snapshot.project().catalog(), tree, folder);
    }

    private static Optional<ChangeRecord> read(Catalog catalog, Tree tree, String folder) {
        return tree.file(folder + RECORD).map(file -> catalog.read(tree, file, ChangeRecord.class));
    }

    private static int lastId(Tree tree) {
        int closed = numbers(tree, "closed")
                .findFirst()
                .flatMap(shard -> numbers(tree, "closed/" + shard).findFirst())
                .orElse(0);
        return Math.max(closed, numbers(tree, "open").findFirst().orElse(0));
    }

    private static Stream<Integer> numbers(Tree tree, String folder) {
        return tree.subtree(folder).children().stream()
                .map(Entry::path)
                .filter(name -> name.matches("[0-9]{1,9}"))
                .map(Integer::valueOf)
                .sorted(Comparator.reverseOrder());
    }

    private static String openFolder(int id) {
        return "open/" + id;
    }

    private static String closedFolder(int id) {
        return "closed/" + id / 1000 + "/" + id;
    }
}
