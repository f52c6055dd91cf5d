package io.stackgate.server.api;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.terraform;
import static io.stackgate.testing.Documents.unit;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.model.resource.Family;
import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ReadingTest {
    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Client dev = shop.in("dev").as("viewer");
    private String first;

    @BeforeEach
    void applySomething() {
        first = shop.applyTo("dev", "&partition=shop", SERVICE, stack("one", "blue"))
                .committed()
                .revision();
        shop.apply(stack("two", "green"), terraform("db", "{}"), unit("OciImages", "image", "{source: {path: app}}"))
                .committed();
        shop.report("dev", "db", "one").committed();
        shop.report("dev", "image", "web@sha256:1").committed();
        shop.promote("dev", "staging", "", terraform("db", "{}")).committed();
    }

    @Test
    void everyFamilyIsListedAndReadByName() {
        Map<String, List<String>> expected = Map.of(
                "project",
                List.of("shop"),
                "environment",
                List.of("dev", "prod", "staging"),
                "stacktemplate",
                List.of("service"),
                "stack",
                List.of("one", "two"),
                "unit",
                List.of("db", "image", "one/web", "two/web", "db"),
                "promotion",
                List.of("dev"),
                "receipt",
                List.of("db", "image"),
                "artifact",
                List.of("image/containers"));
        for (Family family : Family.values()) {
            Reply list = shop.in("-").get(family.plural()).ok();
            assertThat(list.each("/items", "/address/qualifiedName")).isEqualTo(expected.get(family.singular()));
            JsonNode item = list.json().at("/items/0");
            Client environment = shop.in(
                    item.at("/address/namespace").asString("").isEmpty()
                            ? "dev"
                            : item.at("/address/namespace").stringValue());
            String route =
                    family.singular() + "/" + item.at("/address/qualifiedName").stringValue();
            assertThat(environment.get(route).ok().json()).isEqualTo(item.get("document"));
            assertThat(environment.with("Accept", "application/yaml").get(route).text())
                    .isEqualTo(shop.git()
                            .show(
                                    item.at("/provenance/revision").stringValue(),
                                    item.at("/provenance/path").stringValue()));
        }
    }

    @Test
    void listsAreFilteredAndLookBack() {
        assertThat(names("all?partition=shop")).containsExactly("service", "one", "one/web");
        assertThat(names("artifacts?producer=image")).containsExactly("image/containers");
        assertThat(names("artifacts?producer=db")).isEmpty();
        assertThat(names("stacks?desiredRevision=" + first)).containsExactly("one");
        assertThat(dev.get("units/one%2Fweb").ok().at("/metadata/name")).isEqualTo("web");
        assertThat(shop.in("-").get("units/db").each("/items", "/address/namespace"))
                .containsExactly("dev", "staging");
    }

    @Test
    void followingTheLinksGivesEveryItemOnce() {
        List<JsonNode> seen = new ArrayList<>();
        Client anywhere = new Client("", Client.tokenOf("viewer"), Map.of());
        for (String url = shop.in("-").base() + "all?limit=3"; !url.isEmpty(); ) {
            Reply page = anywhere.get(url).ok();
            page.json().get("items").forEach(seen::add);
            url = page.header("Link").replaceAll("^<|>.*", "");
        }
        assertThat(seen)
                .hasSize(12)
                .isEqualTo(shop.in("-")
                        .get("all")
                        .json()
                        .get("items")
                        .valueStream()
                        .toList());
    }

    @Test
    void aListComesAsATableOrAsYaml() {
        assertThat(dev.with("Accept", "text/plain").get("receipts").text()).isEqualTo("""
                NAME   KIND       PARTITION  OBSERVATION  ARTIFACTS
                db     Terraform  -          CURRENT      -
                image  OciImages  -          CURRENT      containers
                """);
        String yaml = dev.with("Accept", "application/yaml").get("all").text();
        assertThat(SourceFile.of("list", yaml).document(Limits.STORED).tree())
                .isEqualTo(dev.get("all").json());
    }

    @Test
    void environmentsHaveTheirHeadsAndCounts() {
        shop.commit(environmentPath("broken"), core("Environment", "broken", "{changeGate: pullrequest}"));
        Reply list = shop.api().get("environments").ok();

        assertThat(list.at("/items/0/fault")).contains("broken/environment.yaml:5", "pullRequest");
        assertThat(list.at("/items/1/desiredRevision")).isEqualTo(shop.desired("dev"));
        assertThat(list.json().at("/items/1/counts"))
                .hasToString(
                        "{\"stackTemplates\":1,\"stacks\":2,\"units\":4,\"waiting\":0,\"ready\":0,\"materialized\":2,\"clean\":2,\"failed\":0,\"drifted\":0}");
    }

    @Test
    void payloadsHistoryAndDiffsAreRead() {
        shop.applyTo("dev", "&message=Faster", stack("one", "green")).committed();

        assertThat(dev.with("Accept", "application/yaml")
                        .get("materialized/one/web")
                        .text())
                .isEqualTo(deployment("web", "1.5", 6));
        Reply history = dev.get("history?limit=1").ok();
        assertThat(List.of(
                        history.at("/items/0/author"),
                        history.at("/items/0/subject"),
                        history.at("/items/0/message"),
                        history.at("/items/0/verified")))
                .containsExactly("author", "Apply Stack one to dev", "Faster", "true");
        assertThat(dev.get("history?after=" + history.at("/next")).each("/items", "/revision"))
                .hasSize(2)
                .endsWith(first);
        assertThat(dev.get("diff").at("/summary/0")).isEqualTo("one/web: image 1.4 to 1.5, replicas 2 to 6");
        assertThat(dev.get("diff?from=" + first).each("/resources", "/name")).contains("two", "db", "one/web");
    }

    private List<String> names(String query) {
        return dev.get(query).ok().each("/items", "/address/qualifiedName");
    }
}
