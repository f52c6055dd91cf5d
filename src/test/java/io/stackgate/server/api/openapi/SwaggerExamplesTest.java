package io.stackgate.server.api.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import io.stackgate.testing.Chromium;
import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.ThreePlanes;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Sends the document's examples to a demo of its own, as Swagger UI's "Execute" does. */
class SwaggerExamplesTest {
    /** Each needs an id from an earlier reply, a registry, an incident, or the Change that rejecting has closed. */
    private static final Set<String> NEED_MORE = Set.of(
            "acceptState",
            "approveChange",
            "cancelRun",
            "delete",
            "finalizeUnit",
            "getRun",
            "getRunLog",
            "overrideFreezeForChange",
            "publish",
            "putReceipt",
            "recoverLease",
            "recoverState",
            "withdrawChange");

    /** These take away what others use. */
    private static final List<String> LAST = List.of("rejectChange", "removeApp", "takeFleetDown", "stop", "resume");

    private record Example(String id, String method, String path, String body) {}

    @Test
    void eachWorksOnTheDemoAsItIs() {
        try (Service demo = Service.withUsers()) {
            SoftAssertions softly = new SoftAssertions();
            examples(demo)
                    .filter(example -> !NEED_MORE.contains(example.id))
                    .sorted(Comparator.comparing((Example example) -> !example.method.equals("GET"))
                            .thenComparing(example -> LAST.indexOf(example.id)))
                    .forEach(example -> {
                        Reply reply = demo.as("admin")
                                .with(
                                        "Content-Type",
                                        example.body.startsWith("{") ? "application/json" : "application/yaml")
                                .send(example.method, example.path, example.body.getBytes(UTF_8));
                        softly.assertThat(reply.status())
                                .as(example.id + ": " + reply.text())
                                .isBetween(200, 202);
                    });
            softly.assertAll();
        }
    }

    @Test
    void aParameterThatIsFilledInGoesBeforeTheExampleButNotBeforeAnEditedOne() {
        try (Service demo = Service.withUsers();
                Page tab = Chromium.open(demo, new Browser.NewPageOptions().setViewportSize(1280, 1400))) {
            tab.navigate("/swagger-ui.html");
            tab.locator("button.authorize").click();
            tab.locator(".modal-ux input").fill(Client.tokenOf("admin"));
            tab.locator(".modal-ux button.authorize").click();
            tab.locator(".modal-ux button.btn-done").click();

            assertThat(execute(tab, "planFleet", "name", "stores"))
                    .contains("\"name\": \"stores\"")
                    .doesNotContain("kiosk");
            assertThat(execute(tab, "certify", "file", "platform")).contains("\"certified\": true", "log-shipper");
            assertThat(execute(tab, "rollFleetOut", "file", "stores")).contains("platform/pilot");
            assertThat(demo.hosted("shop").git().show("stackgate/fleets", "fleets/stores.json"))
                    .contains("fleets/stores.yaml");

            String edited = ThreePlanes.fleet("mine", "[]", "[]");
            demo.as("admin")
                    .post("/api/v1/projects/shop/fleets/down?name=stores", edited)
                    .refused(400, "exactly one way");
        }
    }

    private static String execute(Page tab, String id, String parameter, String value) {
        Locator operation = tab.locator(".opblock[id$='-" + id + "']");
        operation.locator(".opblock-summary-control").click();
        operation.getByText("Try it out").click();
        operation.locator("input[placeholder='" + parameter + "']").fill(value);
        assertThat(operation.locator("textarea").inputValue()).contains("apiVersion");
        operation.locator("button.execute").click();
        return operation.locator(".live-responses-table").innerText();
    }

    private static Stream<Example> examples(Service demo) {
        JsonNode document = demo.as("").get("/v3/api-docs").ok().json();
        return document.get("paths")
                .propertyStream()
                .flatMap(path -> path.getValue()
                        .propertyStream()
                        .map(method -> example(path.getKey(), method.getKey(), method.getValue(), document)));
    }

    private static Example example(String route, String method, JsonNode operation, JsonNode document) {
        String path = route;
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (JsonNode parameter : operation.path("parameters")) {
            String name = parameter.get("name").stringValue();
            if (parameter.get("in").stringValue().equals("path")) {
                path = path.replace("{" + name + "}", parameter.get("example").asString());
            } else if (parameter.has("example")) {
                JsonNode value = parameter.get("example");
                (value.isArray() ? value.valueStream() : Stream.of(value))
                        .forEach(each -> query.add(name + "=" + Client.escape(each.asString())));
            }
        }
        String body = operation
                .at("/requestBody/content")
                .valueStream()
                .limit(1)
                .map(media -> document.at(
                                media.at("/examples/example/$ref").stringValue().substring(1))
                        .get("value"))
                .map(value -> value.isString() ? value.stringValue() : value.toString())
                .collect(joining());
        return new Example(
                operation.get("operationId").stringValue(), method.toUpperCase(Locale.ROOT), path + query, body);
    }
}
