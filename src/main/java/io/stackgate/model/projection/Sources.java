package io.stackgate.model.projection;

import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.SourceContext;
import io.stackgate.model.driver.AllowedCharts;
import java.util.Map;
import java.util.function.Function;

/** The commits that Units are made from. */
public interface Sources {

    /** The files of a commit, or a problem if the repository no longer has it. */
    Tree tree(Revision revision);

    boolean has(Revision revision);

    /** Hands the files of the bundle at {@code oci://<repository>@<digest>} to {@code verify}. */
    <T> T bundle(String uri, Function<Map<String, byte[]>, T> verify);

    /** The third-party charts that the project may use. */
    AllowedCharts charts();

    /** A commit counts as its own ancestor. */
    boolean isAncestor(Revision ancestor, Revision descendant);

    /** Turns a branch, tag or commit of a repository into an exact commit whose files {@link #tree} can then give. */
    SourceContext acquire(String repository, String revision);
}
