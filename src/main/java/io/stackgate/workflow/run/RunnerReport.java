package io.stackgate.workflow.run;

import io.stackgate.base.binding.Default;
import io.stackgate.base.tree.Oid;
import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a runner says that it has delivered.
 *
 * @param unitBlob the blob id of the Unit's document that it worked from
 * @param controller free-form facts about the runner
 */
public record RunnerReport(
        Oid unitBlob,
        @Default("{}") ObjectNode result,
        @Default("{}") Map<String, ObjectNode> artifacts,
        @Default("{}") ObjectNode controller) {}
