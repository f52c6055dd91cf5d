package io.stackgate.testing;

import java.util.Map;

/** A small stack on three planes, whose two bindings fill a ConfigMap's key and a container's variable. */
public final class ThreePlanes {
    public static final String FILE = "stacks/platform.yaml";
    public static final String PROFILE = "platform/profile.yaml";
    public static final String WEB = "platform/web/deployment.yaml";

    private ThreePlanes() {}

    public static Map<String, String> files(String namespace) {
        return Map.of(
                FILE,
                """
                apiVersion: helm-expt.confighub.com/v1alpha1
                kind: Stack
                metadata: {name: platform}
                spec:
                  components:
                  - {name: web, plane: workload, render: platform/web}
                  - {name: settings, plane: mgmt, order: 1, authored: platform/settings.yaml}
                  - {name: ground, plane: mgmt, authored: platform/ground.yaml}
                  - {name: profile, plane: hub, authored: platform/profile.yaml}
                  bindings:
                    pathBindings:
                    - {component: settings, unit: settings, field: size, resourceType: v1/ConfigMap, resourceName: %s/settings,
                       path: data.pool.size, pathEscaped: data.pool~1size, upstream: spec.poolSize}
                    envBindings:
                    - {component: web, unit: web, field: region, container: web, envVar: REGION}
                """.formatted(namespace),
                PROFILE,
                profile("north-1", 4),
                "platform/ground.yaml",
                "# Made first.\napiVersion: v1\nkind: Namespace\nmetadata: {name: %s}\n".formatted(namespace),
                "platform/settings.yaml",
                "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: settings, namespace: %s}\ndata: {pool.size: confighubplaceholder, answer: 'y'}\n"
                        .formatted(namespace),
                WEB,
                web(namespace, "1.4"));
    }

    public static String profile(String region, int poolSize) {
        return "apiVersion: example.test/v1\nkind: PlatformProfile\nmetadata: {name: shared}\nspec: {region: %s, poolSize: %d}\n"
                .formatted(region, poolSize);
    }

    /** The profile lacks a value that is bound, and a literal stands in its place. */
    public static Map<String, String> withoutRegion(String namespace) {
        return Map.of(
                PROFILE,
                profile("x", 4).replace("region: x, ", ""),
                WEB,
                web(namespace, "1.0").replace("confighubplaceholder", "of-the-author"));
    }

    public static String web(String namespace, String version) {
        return Documents.deployment("web", version, 2)
                .replace("  name: web\n", "  name: web\n  namespace: " + namespace + "\n")
                .replace("{name: web, ", "{name: web, env: [{name: REGION, value: confighubplaceholder}], ");
    }

    /** A fleet's manifest, from two flow-style lists. */
    public static String fleet(String name, String clusters, String placements) {
        return "apiVersion: helm-expt.confighub.com/v1alpha1\nkind: Fleet\nmetadata: {name: %s}\nspec:\n  clusters: %s\n  placements: %s\n"
                .formatted(name, clusters, placements);
    }
}
