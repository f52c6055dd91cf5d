package io.stackgate.server.web;

import io.stackgate.model.composition.StackManifest;
import io.stackgate.testing.Documents;
import io.stackgate.testing.TestProject;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;

/** A small composition for the dashboard's tests, and Units with findings. */
final class Platform {
    static final String FILE = "stacks/base.yaml";
    static final String PAGE = "/compositions/stack?file=" + FILE;

    private Platform() {}

    static String manifest(String name, String spec) {
        return "apiVersion: " + StackManifest.API + "\nkind: Stack\nmetadata: {name: '" + name + "'}\nspec:\n"
                + spec.indent(2);
    }

    /** Its components are listed against the order of delivery. The app needs the given Secrets, and nothing brings them. */
    static Map<String, String> files(String moreSpec, String... secrets) {
        return Map.of(
                FILE,
                manifest("base", """
                        description: The ground floor
                        components:
                          - {name: extra, authored: parts/extra.yaml}
                          - {name: app, plane: workload, order: 2, render: parts/app.yaml}
                          - {name: early, plane: workload, order: 1, authored: parts/early.yaml}
                          - {name: profile, plane: hub, authored: parts/profile.yaml}
                        bindings:
                          envBindings:
                            - {component: app, unit: app, field: town, container: main, envVar: TOWN}
                            - {component: app, unit: app, field: street, container: main, envVar: TOWN}
                        """ + moreSpec),
                "parts/profile.yaml",
                profile("Uppsala"),
                "parts/early.yaml",
                Documents.configMap("one") + "---\n" + Documents.configMap("two"),
                "parts/extra.yaml",
                Documents.configMap("extra"),
                "parts/app.yaml",
                app(secrets));
    }

    static String profile(String town) {
        return "{apiVersion: example.test/v1, kind: PlatformProfile, metadata: {name: site}, spec: {town: '" + town
                + "'}}";
    }

    static String app(String... secrets) {
        return """
                apiVersion: v1
                kind: Pod
                metadata: {name: app, namespace: default}
                spec:
                  containers:
                    - name: main
                      image: registry.example.test/app:1
                      env: [{name: TOWN, value: confighubplaceholder}]
                      envFrom: %s
                """.formatted(Arrays.stream(secrets)
                .map(name -> "{secretRef: {name: '" + name + "'}}")
                .toList());
    }

    static String[] secrets(int count) {
        return IntStream.range(0, count).mapToObj("key%03d"::formatted).toArray(String[]::new);
    }

    /** Commits the verdict that the page offers, as stacks/accepted.yaml. */
    static void accept(TestProject project) {
        Html page = Html.get(project, "viewer", PAGE).ok();
        String download = page.links().stream()
                .filter(link -> link.contains("/verdict?"))
                .findFirst()
                .orElseThrow();
        project.commit("stacks/accepted.yaml", page.open(download).reply().ok().text());
    }

    /** A Unit that needs the given Secrets. */
    static String needy(TestProject project, String... secrets) {
        project.commit("needy/app.yaml", app(secrets));
        return Documents.plain("needy", "needy");
    }
}
