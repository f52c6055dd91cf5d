package io.stackgate.project;

import io.stackgate.binding.Nodes;
import io.stackgate.document.Format;
import io.stackgate.resource.Api;
import tools.jackson.databind.node.ObjectNode;

/**
 * Environments that a fleet has recorded for its clusters, where nobody has authored one. They have no gate and no
 * Policy, and rendering is all the evidence that they ask for.
 */
public final class Sandboxes {

    static final String FOLDER = "environments";

    private Sandboxes() {}

    public static String path(String name) {
        return FOLDER + "/" + name + "/environment.yaml";
    }

    public static byte[] document(String name) {
        ObjectNode document = Nodes.object().put("apiVersion", Api.CORE).put("kind", "Environment");
        document.putObject("metadata").put("name", name);
        document.putObject("spec").putObject("promotionPolicy").put("minimumEvidence", "materialized");
        return Format.YAML.write(document);
    }
}
