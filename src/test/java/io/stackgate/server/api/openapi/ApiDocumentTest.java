package io.stackgate.server.api.openapi;

import static io.stackgate.testing.Documents.plain;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.Chromium;
import io.stackgate.testing.Client;
import io.stackgate.testing.Kube;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Platform;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AssignableTypeFilter;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** What holds for every operation of the OpenAPI document, whichever is added next. */
class ApiDocumentTest {
    private static final String CURE = ": add it to src/main/resources/api-examples.yaml";
    private static final List<String> FORMS = List.of("application/json", "application/yaml", "text/plain");
    private static final List<String> HEADERS =
            List.of("Location", "Link", "Git-Blob", "Git-Revision", "Stackgate-Mirror-Age", "Retry-After");

    private final JsonNode document =
            Service.shared().as("").get("/v3/api-docs").ok().json();
    private final SoftAssertions softly = new SoftAssertions();

    /** Many operations share a schema. */
    private final Map<JsonNode, Schema> compiled = new HashMap<>();

    /** The operations of which a real reply has been held to the document. */
    private final Set<String> checked = new HashSet<>();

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
        LocalRegistry registry = LocalRegistry.shared();
        TestProject shop = Service.shared()
                .mirrored(Allowed.NOTHING.reaching(registry.setting()))
                .withShop();
        checkWrites(shop);
        checkReviews(shop);
        checkReads(shop);
        checkCompositions(shop, "oci://" + registry.newRepository());
        checkFleets(shop);
        checkApps(shop);

        softly.assertAll();
        assertThat(checked)
                .as("Each operation with several forms needs a real reply here")
                .containsAll(routes().stream()
                        .filter(route ->
                                route.operation.at("/responses/200/content").size() == FORMS.size())
                        .map(Route::id)
                        .toList());
    }

    @Test
    void theProblemNamesEveryMemberThatARefusalCanAdd() {
        ClassPathScanningCandidateComponentProvider scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AssignableTypeFilter(Problem.Members.class));
        List<String> members = scanner.findCandidateComponents("io.stackgate").stream()
                .map(found -> ClassUtils.resolveClassName(found.getBeanClassName(), null))
                .flatMap(type -> Arrays.stream(type.getRecordComponents()))
                .map(RecordComponent::getName)
                .toList();

        assertThat(members).contains("checks", "opensAt");
        assertThat(document.at("/components/schemas/Problem/properties").propertyNames())
                .as("Add the record to ProblemReply.MEMBERS")
                .containsAll(members);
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

    private void checkWrites(TestProject shop) {
        Client dev = shop.in("dev");
        Reply first = check("apply", shop.apply(plain("web", "blue")).committed());
        check(
                "apply",
                shop.applyTo("dev", "&dryRun=true", plain("web", "green")).ok());
        check("apply", shop.apply(plain("web", "nowhere")).is(422));
        shop.apply(plain("other", "green")).committed();
        check(
                "rollback",
                dev.post("rollback?dryRun=true&unit=web&reason=test&to=" + first.revision())
                        .ok());
        check("reproject", dev.post("reproject").ok());
        check(
                "delete",
                dev.delete("units/other?dryRun=true&uid="
                                + dev.get("units/other").at("/metadata/uid"))
                        .ok());
        Reply run = check("startRun", shop.run("dev", "plan"));
        checkForms("getRun", dev, client -> client.get("runs/" + run.at("/id")));
        checkForms("getRunLog", dev, client -> client.get("runs/" + run.at("/id") + "/log"));
        check("stop", dev.post("stop?reason=test").ok());
        check("apply", shop.apply(plain("web", "green")).is(409));
        check("resume", dev.post("resume").ok());
    }

    private void checkReviews(TestProject shop) {
        Reply proposal = check(
                "promote", shop.promote("dev", "prod", "", plain("web", "blue")).proposed());
        shop.applyTo("prod", "", plain("other", "green")).proposed();
        shop.applyTo("prod", "", plain("third", "green")).proposed();
        check("rejectChange", shop.api().as("first").post("changes/2/reject").ok());
        check("refreshChange", shop.api().post("changes/3/refresh").ok());
        check("withdrawChange", shop.api().post("changes/3/withdraw").ok());
        shop.in("prod").post("stop?reason=test").ok();
        check("approveChange", shop.approve("first", proposal).ok());
        check(
                "overrideFreezeForChange",
                shop.api()
                        .as("admin")
                        .post("changes/1/override-freeze?reason=test&revision=" + proposal.revision())
                        .ok());
    }

    private void checkReads(TestProject shop) {
        checkForms("listProjects", Service.shared().as("stranger"), client -> client.get("/api/v1/projects"));
        """
        getProjectHealth health
        listEnvironments environments
        listChanges changes?limit=1
        getChange changes/1
        getChangeDiff changes/1/diff
        getEnvironment environments/prod
        getControls environments/prod/controls
        getStatus environments/dev/status?limit=1
        getHistory environments/dev/history?limit=1
        getDiff environments/prod/diff?limit=1
        listResources environments/prod/all?limit=1
        getResource environments/prod/units/web
        getResource environments/-/units/web
        getLineage environments/prod/lineage/web
        getMaterialized environments/prod/materialized/web
        listRuns environments/dev/runs
        listLeases environments/dev/leases
        """.lines()
                .map(line -> line.split(" ", 2))
                .forEach(read -> checkForms(read[0], shop.api(), client -> client.get(read[1])));
    }

    private void checkCompositions(TestProject shop, String repository) {
        Client api = shop.api().below("compositions/");
        Platform stack = Platform.of(Kube.mounting("web", "keys"));
        shop.commit(stack.files());
        shop.commit("verdict.yaml", api.post("verdict?file=stack.yaml").ok().text());
        for (String id : List.of("certify", "verdict", "gate", "sandbox")) {
            checkForms(id, api, client -> client.post(id + "?file=stack.yaml"));
        }
        checkForms("sandbox", api, client -> client.post("sandbox?file=stack.yaml&out=" + repository));
        check("publish", api.post("publish?file=stack.yaml&to=" + repository).ok());
        check(
                "upload",
                api.post("upload?file=stack.yaml&environment=dev&dryRun=true").ok());
        shop.commit(stack.render("twin", Kube.mounting("web", "keys")).files());
        check("certify", api.post("certify?file=stack.yaml").refused(422, "claimed by"));
        check("gate", api.post("gate?file=stack.yaml").refused(422, "New under conflict"));
    }

    private void checkApps(TestProject shop) {
        Client api = shop.api();
        shop.commit(
                Apps.plain("basket", "environments: {dev: {assumeLive: true, checks: [{name: e2e, reported: {}}]}}"));
        check("makeRelease", api.post("apps/basket/releases").is(201));
        check("deploy", shop.in("dev").post("deploy?app=basket").committed());
        checkForms("listApps", api, client -> client.get("apps"));
        checkForms("getApp", api, client -> client.get("apps/basket"));
        checkForms("listReleases", api, client -> client.get("apps/basket/releases"));
        checkForms("getRelease", api, client -> client.get("apps/basket/releases/1"));
        check(
                "reportCheck",
                new Apps(shop).report("dev", "basket", "e2e", "1", true).ok());
        checkForms("getCheck", shop.in("dev"), client -> client.get("checks/basket/e2e"));
        check("rerunCheck", shop.in("dev").post("checks/basket/e2e/rerun").ok());
        checkForms("preview", api, client -> client.post("preview?revision=main"));
        checkForms("listAuditEvents", api, client -> client.get("audit"));
        check("removeApp", shop.in("dev").delete("apps/basket").committed());
    }

    private void checkFleets(TestProject shop) {
        Client api = shop.api().below("fleets/");
        shop.commit(ThreePlanes.files("shop"));
        shop.commit(
                "fleets/edge.yaml", ThreePlanes.fleet("edge", "[{name: lab}]", "[{stack: platform, clusters: [lab]}]"));
        check("planFleet", api.post("plan?file=edge").ok());
        check("bringFleetUp", api.post("up?file=edge").committed());
        check("rollFleetOut", api.post("rollout?file=edge").ok());
        check("stopFleetRollout", api.post("stop?file=edge").ok());
        checkForms("getFleetStatus", api, client -> client.get("status"));
        check("takeFleetDown", api.post("down?file=edge&dryRun=true").ok());
    }

    private void checkForms(String id, Client client, Function<Client, Reply> request) {
        FORMS.forEach(
                form -> check(id, request.apply(client.with("Accept", form)).ok()));
    }

    private Reply check(String id, Reply reply) {
        Route route = routes().stream()
                .filter(candidate -> candidate.id().equals(id))
                .findFirst()
                .orElseThrow();
        checked.add(id);
        String what = id + "-" + reply.status();
        JsonNode response = follow(route.operation.at("/responses/" + reply.status()));
        softly.assertThat(response.path("headers").propertyNames())
                .as("The headers of " + what)
                .containsAll(HEADERS.stream()
                        .filter(name -> !reply.header(name).isEmpty())
                        .toList());
        String form = reply.header("Content-Type").split(";", 2)[0];
        JsonNode schema = response.path("content").path(form).path("schema");
        if (schema.isMissingNode()) {
            softly.fail("The document does not say that " + what + " can be " + form);
        } else if (form.endsWith("json")) {
            validate(what, schema, reply.json());
        } else {
            validate(
                    what + " as " + form,
                    schema,
                    schema.has("$ref") ? YAMLMapper.shared().readTree(reply.text()) : Nodes.string(reply.text()));
        }
        return reply;
    }

    /** The first form's example stands for the others. */
    private void checkExamples(String what, JsonNode body) {
        for (JsonNode media : body.path("content").valueStream().limit(1).toList()) {
            JsonNode example = media.optional("example")
                    .orElseGet(() -> follow(media.at("/examples/example")).path("value"));
            if (example.isMissingNode()) {
                softly.fail("No example for " + what + ", " + media.get("schema") + CURE);
            } else {
                validate(what, media.get("schema"), example);
            }
        }
    }

    private void validate(String what, JsonNode schema, JsonNode value) {
        softly.assertThat(compiled.computeIfAbsent(schema, this::strict).validate(value))
                .as(what)
                .isEmpty();
    }

    /** Also refuses a field that the schema does not name, which a client would never see. */
    private Schema strict(JsonNode schema) {
        ObjectNode whole = (ObjectNode) schema.deepCopy();
        JsonNode schemas = document.at("/components/schemas").deepCopy();
        schemas.valueStream()
                .filter(named -> named.has("properties"))
                .forEach(named -> ((ObjectNode) named).put("additionalProperties", false));
        whole.putObject("components").set("schemas", schemas);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(whole);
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
