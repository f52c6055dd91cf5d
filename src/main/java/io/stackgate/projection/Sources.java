package io.stackgate.projection;

import io.stackgate.resource.SourceContext;
import io.stackgate.tree.Revision;
import io.stackgate.tree.Tree;

/** The commits that Units are made from. */
public interface Sources {

    /** The files of a commit, or a problem if the repository no longer has it. */
    Tree tree(Revision revision);

    boolean has(Revision revision);

    /** A commit counts as its own ancestor. */
    boolean isAncestor(Revision ancestor, Revision descendant);

    /** Turns a branch, tag or commit of a repository into an exact commit whose files {@link #tree} can then give. */
    SourceContext acquire(String repository, String revision);
}
