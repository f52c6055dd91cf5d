package io.stackgate.model.source;

import io.stackgate.base.binding.Help;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The spec of a Unit as people write it, references and all. */
public interface AuthoredSpec {

    @Nullable
    Source source();

    /** The files of the repository that a Unit is made from. */
    record Source(
            @Help("A path from the repository's root.") String path,

            @Help("In a StackTemplate only: an exact commit to use in place of the template's.") @Nullable
            Revision revision,

            @Help("Paths or patterns below 'path' whose content identifies the Unit. Default: all of it.") @Nullable
            List<String> inputs) {
        /** Those that are not below its path, where {@code inputs} cannot name them. */
        public List<Entry> outside(Collection<Entry> files) {
            String folder = RelativePath.normalize(path);
            return files.stream()
                    .filter(file -> !folder.isEmpty()
                            && !(file.path() + "/").startsWith(folder + "/")
                            && file.mode() != Mode.SUBMODULE)
                    .toList();
        }
    }

    /** Files that count for its input hash although its source need not name them. */
    default List<Entry> furtherInputs(Tree commit) {
        return List.of();
    }

    /** Files that its driver reads, and that gitopsctr's input hash leaves out. */
    default List<Entry> unhashedFiles(Tree commit) {
        return List.of();
    }

    /** The files of a commit that it is made from, if those are not simply what its source names. */
    default Optional<List<Entry>> tracedFiles(Tree commit) {
        return Optional.empty();
    }

    /** The paths that its driver would read at a commit, for a kind that knows better than its source. What lacks is refused. */
    default Optional<Set<String>> filesRead(Tree commit) {
        return Optional.empty();
    }
}
