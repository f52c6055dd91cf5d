package io.stackgate.kinds.terraform;

import static io.stackgate.testing.Documents.unit;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs OpenTofu, with nothing but its built-in resources. */
class TerraformTest {
    private static final String MODULE = """
            terraform {
              backend "local" {}
            }
            variable "url" {}
            module "shared" {
              source = "../modules/shared"
            }
            resource "terraform_data" "thing" {
              input = var.url
            }
            output "url" {
              value = terraform_data.thing.output
            }
            output "password" {
              value     = module.shared.password
              sensitive = true
            }
            """;

    private Path state;
    private TestProject shop;

    @BeforeEach
    void start(@TempDir Path folder) {
        String path = Programs.require("tofu").getParent() + ":/usr/bin:/bin";
        state = folder.resolve("state.json");
        shop = Service.shared()
                .mirrored(Allowed.NOTHING.in("dev", Set.of("Terraform"), Set.of(), Map.of("PATH", path)))
                .withShop();
        shop.commit(Map.of(
                "infra/main.tf",
                MODULE,
                "modules/shared/main.tf",
                "output \"password\" {\n  value = \"open-sesame\"\n  sensitive = true\n}\n"));
    }

    @Test
    void aModuleIsPlannedAppliedVerifiedAndDestroyed() throws IOException {
        apply("http://one", "backend: {path: " + state + "}, observeOutputs: [url, password]");
        assertThat(shop.run("dev", "plan", "clean").at("/units/0/reason")).startsWith("Plan: 1 to add");

        Reply run = shop.run("dev", "converge", "clean");

        Reply receipt = shop.in("dev").get("receipts/infra").ok();
        assertThat(receipt.at("/status/result/outputs/url")).isEqualTo("http://one");
        assertThat(receipt.text() + shop.log(run)).doesNotContain("open-sesame");
        assertThat(run.at("/warnings/0")).contains("'password' is sensitive");
        shop.run("dev", "verify", "clean");

        Files.delete(state);
        shop.run("dev", "verify", "drifted");
        shop.run("dev", "converge", "clean");
        assertThat(state).content().contains("terraform_data");

        delete();
        shop.run("dev", "converge", "clean");
        assertThat(state).content().doesNotContain("terraform_data");
    }

    @Test
    void aStateThatWouldBeThrownAwayIsRefusedAndNeverPassesForDestroyed() {
        apply("http://one", "observeOutputs: [url]");
        assertThat(shop.run("dev", "converge", "failed").at("/units/0/reason"))
                .contains("thrown away", "nothing was created");

        delete();

        assertThat(shop.run("dev", "converge", "waiting").at("/units/0/reason")).contains("finalize");
    }

    @Test
    void anOutputThatIsNotThereFailsTheUnit() {
        apply("http://one", "backend: {path: " + state + "}, observeOutputs: [ulr]");

        assertThat(shop.run("dev", "converge", "failed").at("/units/0/reason")).contains("'ulr'", "url");
        assertThat(shop.state("dev", "infra")).isEqualTo("READY");
    }

    @Test
    void thereIsNoReceiptUntilTheHttpChecksPass() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        List<String> asked = new CopyOnWriteArrayList<>();
        server.createContext("/", exchange -> {
            asked.add(exchange.getRequestURI() + " while " + shop.state("dev", "infra"));
            exchange.sendResponseHeaders(asked.size() == 1 ? 503 : 200, -1);
            exchange.close();
        });
        server.start();
        try {
            apply(
                    "http://127.0.0.1:" + server.getAddress().getPort(),
                    "backend: {path: " + state
                            + "}, observeOutputs: [url], checks: [{type: http, urlOutput: url, path: /health}]");
            shop.run("dev", "converge", "clean");
        } finally {
            server.stop(0);
        }

        assertThat(asked).containsExactly("/health while READY", "/health while READY");
    }

    @Test
    void linksAreFollowedAsFarAsTheRepositoryGoes() {
        shop.commit(Map.of(
                "modules/shared/db.tf",
                BareRepository.LINK + "../../common/db.tf",
                "common",
                BareRepository.LINK + "real",
                "real/db.tf",
                "resource \"terraform_data\" \"database\" {}\n"));
        apply("http://one", "backend: {path: " + state + "}");
        shop.run("dev", "converge", "clean");
        assertThat(state).content().contains("database");

        shop.commit("modules/shared/db.tf", BareRepository.LINK + "/etc/db.tf");
        apply("http://two", "backend: {path: " + state + "}");
        assertThat(shop.run("dev", "converge", "failed").at("/units/0/reason"))
                .contains("modules/shared/db.tf", "link");
        assertThat(state).content().contains("database");
    }

    @Test
    void aStateThatTheBackendRefusesIsKeptAndHaltsTheUnit() throws IOException {
        AtomicReference<byte[]> stored = new AtomicReference<>(new byte[0]);
        AtomicBoolean refusing = new AtomicBoolean(true);
        HttpServer backend = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        backend.createContext("/", exchange -> {
            boolean writes = exchange.getRequestMethod().equals("POST");
            if (writes && !refusing.get()) {
                stored.set(exchange.getRequestBody().readAllBytes());
            }
            exchange.sendResponseHeaders(writes && refusing.get() ? 403 : 200, 0);
            exchange.getResponseBody().write(stored.get());
            exchange.close();
        });
        backend.start();
        try {
            shop.commit("infra/main.tf", MODULE.replace("\"local\"", "\"http\""));
            apply(
                    "http://one",
                    "backend: {address: 'http://127.0.0.1:"
                            + backend.getAddress().getPort() + "'}");
            String reason = shop.run("dev", "converge", "failed").at("/units/0/reason");
            Path kept = Path.of(reason.replaceFirst("(?s).*?kept as (\\S+).*", "$1"));
            assertThat(kept).content().contains("terraform_data");

            refusing.set(false);
            assertThat(shop.run("dev", "converge", "failed").at("/units/0/reason"))
                    .contains(kept.toString(), "recover-state");
            assertThat(stored.get()).isEmpty();

            stored.set(Files.readAllBytes(kept));
            shop.refusal(403, () -> shop.in("dev").post("recover-state?unit=infra&reason=pushed"));
            shop.in("dev")
                    .as("admin")
                    .post("recover-state?unit=infra&reason=pushed")
                    .ok();
            assertThat(shop.log(shop.run("dev", "converge", "clean"))).contains("No changes");
        } finally {
            backend.stop(0);
        }
    }

    private void apply(String url, String settings) {
        shop.apply(unit(
                        "Terraform",
                        "infra",
                        "{source: {path: infra}, terraform: {variables: {url: '" + url + "'}, " + settings + "}}"))
                .committed();
    }

    private void delete() {
        shop.in("dev")
                .delete("units/infra?uid=" + shop.in("dev").get("units/infra").at("/metadata/uid"))
                .committed();
    }
}
