package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.driver.AllowedRepositories;
import io.stackgate.model.driver.ClusterFacts;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * One way from a Unit's files to its payload. Each is a bean.
 *
 * @param <S> what {@code materialize} says for it
 */
interface Renderer<S extends Materialize> {
    /** As in {@code materialize.type}. */
    String name();

    Class<S> settingsType();

    /** Gathers and fetches what is needed, and runs nothing yet. */
    Prepared prepare(Job job, S settings);

    /**
     * Where to render from, and for which cluster.
     *
     * @param origin pointers start at {@code materialize}
     */
    record Job(
            Tree commit,
            String folder,
            ClusterFacts cluster,
            AllowedCharts charts,
            AllowedRepositories repositories,
            Origin origin) {}

    /**
     * A render that is ready to run.
     *
     * @param inputs all that it depends on beside the settings and the cluster. What was fetched is in it, so that no project gets a render of what only another may fetch
     * @param unpinned the charts that were fetched by a version alone
     * @param charts those, and the ones whose digest the Unit states
     */
    record Prepared(
            List<Oid> inputs,
            Map<String, Digest> unpinned,
            Map<String, Digest> charts,
            boolean asksAboutCluster,
            Supplier<Render> run) {}
}
