package io.stackgate.model.driver;

import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.SourceContext;

/** The repositories beside its own that one project may read. */
public interface AllowedRepositories {
    /** Turns a branch, tag or commit of a repository into an exact commit whose files {@link #tree} can then give. */
    SourceContext acquire(String repository, String revision);

    /** The files of a commit, or a problem if the repository no longer has it. */
    Tree tree(Revision revision);
}
