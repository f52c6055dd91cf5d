package io.stackgate.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.workflow.automation.AutoDeployer;
import io.stackgate.workflow.automation.CheckScheduler;
import io.stackgate.workflow.automation.SourceFollower;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** The Apps of a test's project. */
public record Apps(TestProject shop) {
    public static final String EVERYWHERE = "environments: {dev: {}, staging: {}, prod: {}}";

    public static Map<String, String> file(String name, String spec) {
        return Map.of(
                path(name),
                "apiVersion: stackgate.io/v1\nkind: App\nmetadata: {name: " + name + "}\nspec:\n" + spec.indent(2));
    }

    public static String path(String name) {
        return "deployment/apps/" + name + ".yaml";
    }

    /** A shared Deployment, and a ConfigMap for each environment. {@code more} are further lines of its spec. */
    public static Map<String, String> plain(String name, String more) {
        Map<String, String> files = new HashMap<>(
                file(name, "plain: {path: 'apps/{app}', paths: [web.yaml, '{environment}.yaml']}\n" + more));
        files.put("apps/" + name + "/web.yaml", Documents.deployment(name, "1", 1));
        Stream.of("dev", "staging", "prod")
                .forEach(environment ->
                        files.put("apps/" + name + "/" + environment + ".yaml", Documents.configMap(name)));
        return files;
    }

    /** The same, with one image of a registry. {@code image} are further fields of that. */
    public static Map<String, String> withImage(String name, String repository, String image, String more) {
        Map<String, String> files = plain(name, "images: [{repository: '" + repository + "', " + image + "}]\n" + more);
        files.put(
                "apps/" + name + "/web.yaml",
                Documents.deployment(name, "1.0.0", 1).replace("registry.example.test/" + name, repository));
        return files;
    }

    public Reply release(String app, String options) {
        return shop.api().post("apps/" + app + "/releases?" + options);
    }

    /** Commits another version of its Deployment, and makes a Release of that. */
    public String next(String app, String version) {
        shop.commit("apps/" + app + "/web.yaml", Documents.deployment(app, version, 1));
        return app + "/" + release(app, "").is(201).at("/release");
    }

    public Reply deploy(String environment, String options) {
        return shop.in(environment).post("deploy?" + options);
    }

    /** What the desired branch holds of it. */
    public String rendered(String environment, String app) {
        return shop.paths(environment).stream()
                .filter(path -> path.startsWith("materialized/" + app + "/"))
                .sorted()
                .map(path -> shop.show(environment, path))
                .collect(joining("---\n"));
    }

    /** The number that its Stack has in the desired branch, or nothing. */
    public String running(String environment, String app) {
        String stack = "stacks/" + app + ".yaml";
        return shop.desired(environment) == null || !shop.paths(environment).contains(stack)
                ? ""
                : shop.show(environment, stack).replaceFirst("(?s).*stackgate.io/release: '(\\d+)'.*", "$1");
    }

    public Reply status(String app) {
        return shop.api().get("apps/" + app).ok();
    }

    public Reply report(String environment, String app, String check, String release, boolean passed) {
        return shop.in(environment)
                .as("runner")
                .put(
                        "checks/" + app + "/" + check,
                        "{\"release\": \"%s\", \"passed\": %s, \"url\": \"https://ci.example.test/7\", \"summary\": \"3 tests\", \"assumeLive\": true}"
                                .formatted(release, passed));
    }

    /** Waits until the running Release's check is in that state, and returns its attempts. */
    public Reply awaitCheck(String environment, String app, String check, String state) {
        shop.service().bean(CheckScheduler.class).wake(shop.project());
        Supplier<Reply> history =
                () -> shop.in(environment).get("checks/" + app + "/" + check).ok();
        Awaitility.await()
                .atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .untilAsserted(() -> {
                    Reply now = history.get();
                    assertThat(now.at("/state")).as(now::text).isEqualTo(state);
                });
        return history.get();
    }

    public void awaitRunning(String environment, String app, String release) {
        Awaitility.await()
                .atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(running(environment, app)).isEqualTo(release));
    }

    /** One poll, to its end. */
    public void poll() {
        shop.project().latest();
        shop.service().bean(SourceFollower.class).look(shop.project());

        shop.service().bean(AutoDeployer.class).look(shop.project());
    }
}
