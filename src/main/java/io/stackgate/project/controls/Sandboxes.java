package io.stackgate.project.controls;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Format;
import io.stackgate.model.resource.ApiGroups;
import tools.jackson.databind.node.ObjectNode;

/**
 * Environments that a fleet has recorded for its clusters, where nobody has authored one. They have no gate and no
 * Policy, and rendering is all the evidence that they ask for.
 */
public final class Sandboxes {

    public static final String FOLDER = "environments";

    private Sandboxes() {}

    public static String path(String name) {
        return FOLDER + "/" + name + "/environment.yaml";
    }

    public static byte[] document(String name) {
        ObjectNode document = Nodes.object().put("apiVersion", ApiGroups.CORE).put("kind", "Environment");
        document.putObject("metadata").put("name", name);
        document.putObject("spec").putObject("promotionPolicy").put("minimumEvidence", "materialized");
        return Format.YAML.write(document);
    }
}
