package io.stackgate.workflow.write;

import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.Name;
import io.stackgate.model.state.Catalog;
import io.stackgate.project.AdmissionBudget;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the documents that a request sends or names. */
final class Inputs {
    private static final long MOST_BYTES = Limits.AUTHORED.bytes();

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private Inputs() {}

    /**
     * Works on what was sent, on the named files, and on every YAML or JSON file below the named folders, once there is the memory for that.
     */
    static <T> T with(
            AdmissionBudget budget,
            List<Apply.Sent> sent,
            Tree tree,
            Revision revision,
            List<String> paths,
            Function<List<SourceFile>, T> work) {
        List<Entry> files = find(tree, revision, paths);

        long bytes = files.stream().mapToLong(tree::size).sum()
                + sent.stream().mapToLong(Apply.Sent::size).sum();
        if (bytes > MOST_BYTES) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    "The files are together larger than the limit of " + Wording.mebibytes(MOST_BYTES)
                            + ". Name fewer in one request.");
        }
        try (AdmissionBudget.Claim claim = budget.open(AdmissionBudget.Share.SUBMISSIONS, PATIENCE)) {
            claim.add(bytes, Limits.memoryFor(bytes));
            return work.apply(Stream.concat(
                            sent.stream().map(Apply.Sent::file),
                            files.stream().map(file -> tree.source(file, Limits.AUTHORED)))
                    .toList());
        }
    }

    static List<Entry> find(Tree tree, Revision revision, List<String> paths) {
        Faults faults = new Faults();
        Set<Entry> files = new LinkedHashSet<>();
        paths.forEach(path -> faults.check(() -> files.addAll(find(tree, revision, path))));
        faults.throwIfAny();
        return List.copyOf(files);
    }

    /** An empty submission with a partition deletes all of it, which has to be asked for in so many words. */
    static Submission read(List<SourceFile> files, Catalog catalog, @Nullable String partition, boolean allowEmpty) {
        checkPartition(partition);
        Submission submission = Submission.read(files, catalog);
        if (submission.roots().isEmpty() && partition == null) {
            throw Problem.invalid(
                    "There are no documents. Name files of the repository with file=, or for an apply send them as the body (with curl, as --data-binary @file).");
        }
        if (submission.roots().isEmpty() && !allowEmpty) {
            String where = files.isEmpty()
                    ? ""
                    : " in " + Wording.list(files.stream().map(SourceFile::name).toList());
            throw Problem.invalid("There are no documents" + where + ", so all of the partition '" + partition
                    + "' would be deleted. If that is meant, add allowEmpty=true.");
        }
        return submission;
    }

    static void checkPartition(@Nullable String partition) {
        if (partition != null && !partition.matches(Name.FORM)) {
            throw Problem.invalid(
                    "partition must be " + Name.DESCRIPTION + ", which " + Wording.quote(partition) + " is not.");
        }
    }

    private static List<Entry> find(Tree tree, Revision revision, String given) {
        String path = RelativePath.normalize(given);
        Entry named = tree.entry(path)
                .orElseThrow(() -> Problem.invalid(Fault.in(
                        given,
                        "There is no such file or folder at commit " + revision.abbreviated()
                                + ". Check the path, and that it has been pushed.")));
        if (named.mode().isFile() && !isDocument(named)) {
            throw Problem.invalid(Fault.in(path, "Only .yaml, .yml and .json files can be applied."));
        }
        List<Entry> found = named.isFolder()
                ? tree.subtree(named).leaves().stream()
                        .map(file -> file.at(RelativePath.join(path, file.path())))
                        .filter(file -> isDocument(file) || file.mode() == Mode.SUBMODULE)
                        .toList()
                : List.of(named);
        for (Entry file : found) {
            if (!file.mode().isFile()) {
                throw Problem.invalid(Fault.in(
                        file.path(),
                        "It is a " + (file.mode() == Mode.SYMLINK ? "symbolic link" : "submodule")
                                + ", which is never followed. Name the files themselves."));
            }
        }
        return found;
    }

    private static boolean isDocument(Entry file) {
        return Format.stem(file.path().toLowerCase(Locale.ROOT)).isPresent();
    }
}
