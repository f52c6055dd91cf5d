package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.model.driver.AllowedCharts;

/**
 * One way from a Unit's files to its payload. Each is a bean.
 *
 * @param <S> what {@code materialize} says for it
 */
interface Renderer<S extends KubernetesManifests.Materialize> {
    /** As in {@code materialize.type}. */
    String name();

    Class<S> settingsType();

    /** All that a render depends on, which for some includes what has to be fetched. */
    default Tree inputs(Tree files, String folder, AllowedCharts charts) {
        return files;
    }

    /** {@code folder} is what messages call the files. */
    Render render(Tree inputs, String folder, S settings);
}
