package io.stackgate.server.api;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.terraform;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class RolesTest {
    /** These are posted to because they take a body. */
    private static final String ONLY_READING = ".*/(compositions/(certify|verdict|gate|sandbox)|fleets/plan|preview)";

    private final TestProject shop = Service.shared().mirrored().withShop();

    @Test
    void everyRouteOfAProjectNeedsATokenAndARoleInIt() {
        Service service = Service.shared();
        JsonNode paths = service.as("").get("/v3/api-docs").json().get("paths");
        List<String> routes = paths.propertyNames().stream()
                .filter(path -> path.contains("{project}"))
                .toList();
        assertThat(routes).hasSizeGreaterThan(15);
        for (String route : routes) {
            paths.get(route).properties().forEach(operation -> {
                String required = operation
                        .getValue()
                        .path("parameters")
                        .valueStream()
                        .filter(parameter -> parameter.path("required").asBoolean(false)
                                && parameter.path("in").asString().equals("query"))
                        .map(parameter -> parameter.get("name").stringValue() + "=x")
                        .collect(joining("&", "?", ""));
                String url = route.replace("{project}", shop.name())
                                .replace("{env}", "dev")
                                .replace("{type}", "converge")
                                .replace("{selector}", "units")
                                .replaceAll("\\{\\w+}", "1")
                        + required;
                String method = operation.getKey().toUpperCase(Locale.ROOT);
                service.as("nobody").send(method, url, new byte[0]).refused(401);
                service.as("stranger").send(method, url, new byte[0]).refused(403);
                if (!method.equals("GET") && !route.contains("{id}") && !route.matches(ONLY_READING)) {
                    service.as("viewer").send(method, url, new byte[0]).refused(403);
                }
            });
        }
        assertThat(service.as("stranger").get("/api/v1/projects").json().get("items"))
                .isEmpty();
    }

    @Test
    void healthIsOpenButMetricsAreNot() {
        Service.shared().as("nobody").get("/actuator/health/readiness").ok();
        Service.shared().as("nobody").get("/actuator/prometheus").refused(401);
        Service.shared().as("stranger").get("/actuator/prometheus").refused(403);
        assertThat(Service.shared()
                        .as("viewer")
                        .get("/actuator/prometheus")
                        .ok()
                        .text())
                .contains("jvm_memory_used_bytes");
    }

    @Test
    void aRoleHoldsOnlyInItsEnvironmentButReadsTheWholeProject() {
        apply("dev-only", "dev", "", plain("web", "blue")).committed();
        shop.refusal(
                403,
                () -> apply("dev-only", "staging", "", plain("web", "blue")),
                "submitter:" + shop.name() + "/staging");
        shop.refusal(403, () -> apply("first", "dev", "", plain("web", "green")));
        shop.in("prod").as("dev-only").get("units").ok();
    }

    @Test
    void aPartitionsRoleHoldsOnlyForItsRootsBeforeAndAfter() {
        apply("author", "dev", "&partition=billing", plain("theirs", "blue")).committed();
        apply("author", "dev", "", plain("loose", "blue")).committed();
        apply("shop-team", "dev", "&partition=shop", plain("ours", "blue")).committed();
        apply("shop-team", "dev", "", plain("ours", "green")).committed();

        shop.refusal(403, () -> apply("shop-team", "dev", "", plain("theirs", "green")), "Unit theirs", "billing");
        shop.refusal(403, () -> apply("shop-team", "dev", "", plain("new", "blue")), "no partition");
        shop.refusal(
                403,
                () -> apply("shop-team", "dev", "&partition=shop", plain("ours", "green"), plain("loose", "blue")),
                "Unit loose");
        shop.refusal(403, () -> apply("shop-team", "dev", "&partition=billing&allowEmpty=true"), "billing");
        shop.refusal(
                403,
                () -> shop.in("dev")
                        .as("shop-team")
                        .delete("units/theirs?uid="
                                + shop.in("dev").get("units/theirs").at("/metadata/uid")));
    }

    @Test
    void aTemplatesFanOutCannotReachAnotherPartition() {
        apply("shop-team", "dev", "&partition=shop", SERVICE, stack("ours", "blue"))
                .committed();
        apply("author", "dev", "&partition=billing", stack("theirs", "blue")).committed();
        shop.commit("blue/web.yaml", deployment("web", "2.0", 1));

        shop.refusal(403, () -> apply("shop-team", "dev", "", SERVICE), "Stack theirs", "billing");
    }

    @Test
    void aRunnerReportsOnlyWithinItsPartition() {
        apply("author", "dev", "&partition=billing", terraform("theirs", "{}")).committed();
        apply("author", "dev", "&partition=shop", terraform("ours", "{}")).committed();
        Function<String, Reply> report = unit -> shop.in("dev")
                .as("shop-team")
                .put("receipts/" + unit, shop.reportFor("dev", unit, "x").toString());

        report.apply("ours").committed();
        shop.refusal(403, () -> report.apply("theirs"), "billing");
    }

    @Test
    void onlyAnAdminCreatesAProjectAndNeverOverAMirroredOne() {
        Service service = Service.shared();
        service.as("author").put("/api/v1/projects/fresh", "").refused(403);
        service.as("admin").put("/api/v1/projects/Not_A_Name", "").refused(422);
        service.as("admin").put("/api/v1/projects/" + shop.name(), "").refused(409, "mirrors");
        assertThat(service.as("admin").put("/api/v1/projects/fresh", "").is(201).at("/url"))
                .isEqualTo(service.url() + "/git/fresh.git");
        service.as("admin").put("/api/v1/projects/fresh", "").ok();
    }

    private Reply apply(String user, String environment, String options, String... documents) {
        return shop.in(environment)
                .as(user)
                .post("apply?sourceRevision=main" + options, String.join("---\n", documents));
    }
}
