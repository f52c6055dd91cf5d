package io.stackgate.api;

import static io.stackgate.testing.Documents.plain;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.stackgate.problem.ErrorCode;
import io.stackgate.testing.Chromium;
import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What holds for every operation of the OpenAPI document, whichever is added next. */
class ApiDocumentTest {
    private static final String CURE = ": add it to src/main/resources/api-examples.yaml";

    private final JsonNode document =
            Service.shared().as("").get("/v3/api-docs").ok().json();
    private final SoftAssertions softly = new SoftAssertions();

    /** Many operations share an example. */
    private final Set<List<JsonNode>> validated = new HashSet<>();

    private record Route(String method, String path, JsonNode operation) {
        String id() {
            return operation.path("operationId").asString("");
        }

        @Override
        public String toString() {
            return id() + " " + method + " " + path;
        }
    }

    /** An id is a method's name in every generated client, so renaming a controller's method must not change it. */
    @Test
    void operationIdsAreUniqueAndTheReleasedOnesStay() throws IOException {
        assertThat(routes().stream().map(Route::id))
                .doesNotHaveDuplicates()
                .allMatch(id -> id.matches("[a-z][A-Za-z]+"));
        assertThat(routes().stream().map(Route::toString).toList())
                .containsAll(Files.readAllLines(Path.of("src/test/resources/released-operations.txt")));
    }

    @Test
    void everyOperationSaysWhatItDoesAndHasExamplesThatFitTheirSchemas() {
        for (Route route : routes()) {
            softly.assertThat(route.operation.path("summary").asString(""))
                    .as("The summary of " + route)
                    .isNotBlank();
            for (JsonNode parameter : route.operation.path("parameters")) {
                boolean complete = parameter.has("description")
                        && (parameter.has("example")
                                || !parameter.path("required").asBoolean(false));
                softly.assertThat(complete)
                        .as("The parameter " + parameter.get("name") + " of " + route.id() + CURE)
                        .isTrue();
            }
            route.operation.optional("requestBody").ifPresent(body -> checkExamples(route.id() + "'s request", body));
            route.operation
                    .get("responses")
                    .forEachEntry((status, response) -> checkExamples(route.id() + "-" + status, follow(response)));
        }
        softly.assertAll();
    }

    @Test
    void everyOperationNamesItsErrorsAndAsksForATokenExactlyIfItSaysSo() {
        for (Route route : routes()) {
            boolean secured = route.operation.get("security").toString().equals("[{\"token\":[]}]");
            String path = route.path
                    .replace("{type}", "plan")
                    .replace("{kind}", "Stack")
                    .replaceAll("\\{\\w+}", "x");

            softly.assertThat(Service.shared()
                            .as("nobody")
                            .send(route.method, path, new byte[0])
                            .status())
                    .as(route.toString())
                    .isEqualTo(secured ? 401 : 200);
            softly.assertThat(route.operation.get("responses").propertyNames())
                    .as(route.toString())
                    .contains("404", "default")
                    .containsAll(secured ? List.of("400", "401", "403") : List.of());
        }
        softly.assertAll();
        assertThat(document.at("/components/responses").toString())
                .contains(Arrays.stream(ErrorCode.values())
                        .filter(code -> code.status() != 405 && code.status() != 500)
                        .map(code -> "`" + code.code() + "`")
                        .toList());
    }

    @Test
    void realRepliesFitTheirSchemas() {
        TestProject shop = Service.shared().mirrored().withShop();
        check("apply", shop.apply(plain("web", "blue")).committed());
        check(
                "apply",
                shop.applyTo("dev", "&dryRun=true", plain("web", "green")).ok());
        check("apply", shop.apply(plain("web", "nowhere")).is(422));
        Reply proposal = shop.promote("dev", "prod", "", plain("web", "blue")).proposed();
        check("promote", proposal);
        check("getChange", shop.change(proposal));
        check("approveChange", shop.approve("first", proposal).ok());
        check("startRun", shop.run("dev", "plan"));
        Map.of(
                        "listEnvironments",
                        "environments",
                        "listChanges",
                        "changes",
                        "getStatus",
                        "environments/prod/status",
                        "getHistory",
                        "environments/prod/history",
                        "listResources",
                        "environments/prod/all",
                        "getLineage",
                        "environments/prod/lineage/web",
                        "getMaterialized",
                        "environments/prod/materialized/web")
                .forEach((id, path) -> check(id, shop.api().get(path).ok()));
        softly.assertAll();
    }

    @Test
    void swaggerUiSendsARequestWithTheTokenThatItIsGiven() {
        String project = Service.shared().mirrored().name();
        try (Page tab = Chromium.open(Service.shared(), new Browser.NewPageOptions().setViewportSize(1280, 1400))) {
            List<String> asked = new ArrayList<>();
            tab.onRequest(request -> asked.add(request.url()));
            tab.navigate("/swagger-ui.html");
            tab.locator("button.authorize").click();
            tab.locator(".modal-ux input").fill(Client.tokenOf("viewer"));
            tab.locator(".modal-ux button.authorize").click();
            tab.locator(".modal-ux button.btn-done").click();
            Locator operation = tab.locator("#operations-Projects-getProject");
            operation.locator(".opblock-summary-control").click();
            operation.getByText("Try it out").click();
            operation.getByPlaceholder("project").fill(project);
            operation.locator("button.execute").click();

            assertThat(operation.locator(".live-responses-table").innerText()).contains("200", project, "x-request-id");
            assertThat(tab.locator(".errors-wrapper").count()).isZero();
            assertThat(asked).allMatch(url -> url.startsWith(Service.shared().url()));
            operation.locator(".opblock-summary").evaluate("element => element.scrollIntoView()");
            tab.screenshot(new Page.ScreenshotOptions().setPath(Path.of("target/screenshots/swagger-ui.png")));
        }
    }

    private void check(String id, Reply reply) {
        Route route = routes().stream()
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow();
        JsonNode content =
                follow(route.operation.at("/responses/" + reply.status())).required("content");
        validate(id, content.required(reply.header("Content-Type")).get("schema"), reply.json());
    }

    private void checkExamples(String what, JsonNode body) {
        for (JsonNode media : body.path("content")) {
            JsonNode example = media.optional("example")
                    .orElseGet(() -> follow(media.at("/examples/example")).path("value"));
            if (example.isMissingNode()) {
                softly.fail("No example for " + what + ", " + media.get("schema") + CURE);
            } else if (validated.add(List.of(media.get("schema"), example))) {
                validate(what, media.get("schema"), example);
            }
        }
    }

    /** Also refuses a field that the schema does not name, which a client would never see. */
    private void validate(String what, JsonNode schema, JsonNode value) {
        ObjectNode whole = (ObjectNode) schema.deepCopy();
        JsonNode schemas = document.at("/components/schemas").deepCopy();
        schemas.valueStream()
                .filter(named -> named.has("properties"))
                .forEach(named -> ((ObjectNode) named).put("additionalProperties", false));
        whole.putObject("components").set("schemas", schemas);
        softly.assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(whole)
                        .validate(value))
                .as(what)
                .isEmpty();
    }

    private JsonNode follow(JsonNode node) {
        return node.has("$ref")
                ? document.requiredAt(node.get("$ref").stringValue().substring(1))
                : node;
    }

    private List<Route> routes() {
        List<Route> routes = new ArrayList<>();
        document.get("paths")
                .forEachEntry((path, methods) -> methods.forEachEntry((method, operation) ->
                        routes.add(new Route(method.toUpperCase(Locale.ROOT), path, operation))));
        return routes;
    }
}
