package io.stackgate.testing;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Small authored documents for tests. A spec is given as one line of flow-style YAML, or as indented lines. */
public final class Documents {
    private static final String ENVIRONMENTS = "deployment/environments/";

    /** A template whose one Unit, web, renders the folder that the parameter path names. */
    public static final String SERVICE = template(
            "service",
            "[{name: path, type: string}]",
            "web: " + unitTemplate("KubernetesManifests", plainSpec("{fromParameter: {name: path}}")));

    private Documents() {}

    /** dev promotes to staging, and both to the gated prod. Rendered Units count as proven. */
    public static Map<String, String> project() {
        String materialized = "promotionPolicy: {minimumEvidence: materialized}";
        return Map.of(
                "gitopsctr.yaml",
                core("Project", "shop", "{effectLease: null}"),
                environmentPath("dev"),
                core("Environment", "dev", "{" + materialized + "}"),
                environmentPath("staging"),
                core("Environment", "staging", "{promotion: {allowedSources: [dev]}, " + materialized + "}"),
                environmentPath("prod"),
                core("Environment", "prod", "{changeGate: pullRequest, promotion: {allowedSources: [dev, staging]}}"),
                "blue/web.yaml",
                deployment("web", "1.4", 2),
                "green/web.yaml",
                deployment("web", "1.5", 6),
                "infra/main.tf",
                "output \"url\" {\n  value = \"one\"\n}\n",
                "app/Dockerfile",
                "FROM scratch\n");
    }

    public static String environmentPath(String name) {
        return ENVIRONMENTS + name + "/environment.yaml";
    }

    public static Map<String, String> policy(String environment, String spec) {
        return Map.of(
                ENVIRONMENTS + environment + "/policy.yaml", document("stackgate.io/v1", "Policy", environment, spec));
    }

    public static String core(String kind, String name, String spec) {
        return document("gitopsctr.io/v1", kind, name, spec);
    }

    public static String unit(String kind, String name, String spec) {
        return document("unit.gitopsctr.io/v1", kind, name, spec);
    }

    /** A Stack of {@link #SERVICE}. */
    public static String stack(String name, String path) {
        return core("Stack", name, "{template: service, parameters: {path: " + path + "}}");
    }

    public static String template(String name, String parameters, String... units) {
        return core(
                "StackTemplate",
                name,
                "\n  parameters: " + parameters + "\n  unitTemplates:"
                        + Arrays.stream(units).map(unit -> "\n    " + unit).collect(joining()));
    }

    public static String unitTemplate(String kind, String spec, String... dependsOn) {
        return "{apiVersion: unit.gitopsctr.io/v1, kind: " + kind + ", spec: " + spec + ", dependsOn: "
                + List.of(dependsOn) + "}";
    }

    public static String plain(String name, String path) {
        return unit("KubernetesManifests", name, plainSpec(path));
    }

    public static String plainSpec(String path) {
        return "{source: {path: " + path
                + ", inputs: ['**/*']}, materialize: {type: plain}, delivery: {mode: external}}";
    }

    public static String terraform(String name, String variables) {
        return unit("Terraform", name, terraformSpec(variables));
    }

    public static String terraformSpec(String variables) {
        return "{source: {path: infra}, terraform: {variables: " + variables + ", observeOutputs: [url]}}";
    }

    public static String configMap(String name) {
        return "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: " + name + "\n";
    }

    public static String deployment(String name, String version, int replicas) {
        return """
                apiVersion: apps/v1
                kind: Deployment
                metadata:
                  name: %1$s
                spec:
                  replicas: %3$d
                  selector:
                    matchLabels: {app: %1$s}
                  template:
                    metadata:
                      labels: {app: %1$s}
                    spec:
                      containers:
                        - {name: web, image: "registry.example.test/%1$s:%2$s"}
                """.formatted(name, version, replicas);
    }

    private static String document(String apiVersion, String kind, String name, String spec) {
        return "apiVersion: " + apiVersion + "\nkind: " + kind + "\nmetadata:\n  name: " + name + "\nspec: " + spec
                + "\n";
    }
}
