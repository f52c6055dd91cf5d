package io.stackgate.model.projection;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.driver.AllowedRepositories;
import java.util.Map;
import java.util.function.Function;

/** The commits that Units are made from. */
public interface Sources extends AllowedRepositories {

    boolean has(Revision revision);

    /** Hands the files of the bundle at {@code oci://<repository>@<digest>} to {@code verify}. */
    <T> T bundle(String uri, Function<Map<String, byte[]>, T> verify);

    /** The third-party charts that the project may use. */
    AllowedCharts charts();

    /** A commit counts as its own ancestor. */
    boolean isAncestor(Revision ancestor, Revision descendant);
}
