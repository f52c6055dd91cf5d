package io.stackgate.benchmark;

import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * How long each page takes with every Stack in every environment, a history of writes, and two open Changes: one that
 * touches every Stack, and one with a CRD of 4 MiB. A write comes before each round, as it would in use.
 */
final class Pages {
    static final String CRD = "crds/large.yaml";
    private static final int WARM_UP = 40;
    private static final int RUNS = 60;

    private Pages() {}

    static String largeCrd() {
        StringBuilder text = new StringBuilder("""
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.example.test}
                spec:
                  versions:
                    - name: v1
                      schema:
                        openAPIV3Schema:
                          properties:
                """);
        for (int i = 0; text.length() < 4 << 20; i++) {
            text.append("            field%d: {type: string, description: %s}\n"
                    .formatted(i, "What this field is for. ".repeat(6)));
        }
        return text.toString();
    }

    static void open(Client project) {
        Writes.applyEverything(project);
        project.post("environments/staging/promote?from=dev&" + Workload.everything())
                .committed();
        Writes.approve(
                project,
                project.post("environments/prod/promote?from=staging&" + Workload.everything())
                        .proposed());
        String wide = project.post("environments/prod/promote?from=staging&file=next")
                .proposed()
                .at("/change");
        String large = project.post("environments/prod/apply?sourceRevision=main", Documents.plain("crds", "crds"))
                .proposed()
                .at("/change");
        Client site = site(project);
        String root = rootOf(project);

        Map<String, Timings> timings = new LinkedHashMap<>();
        for (int i = 0; i < WARM_UP + RUNS; i++) {
            String commit = project.post("environments/dev/apply", Workload.stack(i, "green"))
                    .committed()
                    .revision();
            Map<String, String> pages = pages(root, Workload.name(i), commit);
            pages.put("Change that touches every Stack", root + "/changes/" + wide);
            pages.put("Change with a 4 MiB CRD", root + "/changes/" + large);
            pages.forEach((name, path) -> timings.computeIfAbsent(name, unused -> new Timings("page: " + name))
                    .time(() -> site.get(path))
                    .ok());
        }
        timings.values().forEach(page -> page.report(WARM_UP));

        Timings first = new Timings("page: first view of a new Change to every Stack");
        for (int i = 0; i < 5; i++) {
            project.post("changes/" + wide + "/withdraw").ok();
            wide = project.post("environments/prod/promote?from=staging&file=next")
                    .proposed()
                    .at("/change");
            String path = root + "/changes/" + wide;
            first.time(() -> site.get(path)).ok();
        }
        first.report(0);
        Timings crd = new Timings("the CRD's diff, on demand (cold)");
        String diff = root + "/changes/" + large + "/diff?resource=units/crds&revision="
                + project.get("changes/" + large).revision();
        crd.time(() -> site.get(diff)).ok();
        crd.report(0);
    }

    static Client site(Client project) {
        return new Client(project.base().replaceFirst("/api/v1/.*", ""), project.token(), Map.of("Accept", "text/html"))
                .as("admin");
    }

    /** The path of the project's page. */
    static String rootOf(Client project) {
        return project.base().replaceFirst(".*/api/v1(.*)/", "$1");
    }

    private static Map<String, String> pages(String project, String stack, String commit) {
        String dev = project + "/environments/dev";
        String prod = project + "/environments/prod";
        Map<String, String> pages = new LinkedHashMap<>();
        pages.put("home", "/");
        pages.put("pipeline and matrix", project);
        pages.put("Stacks", dev);
        pages.put("Stacks, searched and filtered", dev + "?search=s009&state=MATERIALIZED");
        pages.put("Units", dev + "/units");
        pages.put("StackTemplates", dev + "/stacktemplates");
        pages.put("history", dev + "/history");
        pages.put("Promotions", prod + "/promotions");
        pages.put("commit", dev + "/history/" + commit);
        pages.put("Stack", dev + "/stacks/" + stack);
        pages.put("StackTemplate", dev + "/stacktemplates/service");
        pages.put("Unit", dev + "/units/" + stack + "/web");
        pages.put("lineage through three environments", prod + "/lineage/" + stack + "/web");
        pages.put("promotion form", prod + "/promote");
        pages.put("Changes", project + "/changes");
        return pages;
    }
}
