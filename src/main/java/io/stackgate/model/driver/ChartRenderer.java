package io.stackgate.model.driver;

import io.stackgate.base.tree.Tree;
import tools.jackson.databind.node.ObjectNode;

/** Renders a Helm chart outside any Unit, to compare something else with. */
public interface ChartRenderer {

    /** {@code folder} is what messages call the chart. */
    Tree render(Tree chart, String folder, String releaseName, String namespace, ObjectNode values);

    /** Gives each project a renderer that fetches only the dependencies that it may use. */
    interface Factory {
        ChartRenderer using(AllowedCharts dependencies);
    }
}
