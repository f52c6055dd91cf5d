package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import io.stackgate.base.document.Digest;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.security.converter.RsaKeyConverters;

class OciRepositoryTest {
    private static final String TYPE = "application/vnd.test";

    private final Path file = Scratch.file("notes.txt", "some notes");
    private final Path pulled = Scratch.folder("pulled").resolve("file");
    private final List<HttpServer> servers = new ArrayList<>();

    @AfterEach
    void stopServers() {
        servers.forEach(server -> server.stop(0));
    }

    @Test
    void anIndexIsCopiedWithAllThatItNames() throws IOException {
        LocalRegistry registry = LocalRegistry.shared();
        OciRepository source = registry.open(registry.newRepository());
        Path folder = Scratch.folder("index");
        Files.writeString(folder.resolve("Dockerfile"), "FROM scratch\nCOPY Dockerfile /\n");
        String storage =
                "--root=%1$s/storage --runroot=%1$s/run --storage-driver=vfs ".formatted(Scratch.folder("buildah"));
        for (String call : List.of(
                "build --platform=linux/amd64,linux/arm64 --manifest=both .",
                "manifest push --all --tls-verify=false both docker://" + source.name() + ":v1")) {

            Programs.run(folder, "buildah", (storage + call).split(" ", -1)).succeeded();
        }
        Digest index = source.resolve("v1").orElseThrow().digest();

        OciRepository target = registry.open(registry.newRepository());
        assertThat(target.copy(source, index, "v2", pulled))
                .isEqualTo(target.resolve("v2").orElseThrow());
        assertThat(target.manifest(index).children())
                .hasSize(2)
                .allSatisfy(child ->
                        assertThat(target.manifest(child.digest()).layers()).hasSize(1));
    }

    @Test
    void aTokenIsFetchedWithTheLoginAndServesNobodyElse() throws Exception {
        Path keys = Scratch.folder("keys");
        Programs.run(
                        keys,
                        "openssl",
                        "req -x509 -newkey rsa:2048 -nodes -subj /CN=tokens -keyout key -out cert".split(" ", -1))
                .succeeded();
        String certificate = Files.readString(keys.resolve("cert"));
        String key = Files.readString(keys.resolve("key"));
        String expected = "Basic " + Base64.getEncoder().encodeToString("user:password".getBytes(UTF_8));
        String issuer = serve(exchange -> {
            boolean known = expected.equals(exchange.getRequestHeaders().getFirst("Authorization"));
            String scope = exchange.getRequestURI().getQuery().replaceFirst(".*scope=", "");
            reply(
                    exchange,
                    known ? 200 : 401,
                    known ? "{\"token\": \"" + token(scope, key, certificate) + "\"}" : "{}");
        });
        LocalRegistry registry = LocalRegistry.start(
                "{token: {realm: 'http://%s/token', service: registry, issuer: tokens, rootcertbundle: secret}}"
                        .formatted(issuer),
                certificate);
        String name = registry.newRepository();

        OciRepository client = OciRepository.of(List.of(registry.setting("user", "password")), name);
        PinnedReference pushed = client.push("v1", TYPE, file, "text/plain", Map.of());
        client.download(client.manifest(pushed.digest()).layers().get(0), pulled);
        assertThat(pulled).hasContent("some notes");
        assertThatThrownBy(() -> registry.open(name).resolve("v1"))
                .hasMessageContainingAll("issue a token", "401", "registries");
    }

    @Test
    void storageGetsNoCredentialsAndItsContentIsChecked() throws IOException {
        AtomicReference<String> content = new AtomicReference<>("some notes");
        String storage = serve(exchange ->
                reply(exchange, exchange.getRequestHeaders().containsKey("Authorization") ? 400 : 200, content.get()));
        String host = serve(exchange -> {
            exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"tests\"");
            exchange.getResponseHeaders().add("Location", "http://" + storage + "/blob");
            reply(exchange, exchange.getRequestHeaders().containsKey("Authorization") ? 307 : 401, "see elsewhere");
        });
        OciRepository client =
                OciRepository.of(List.of(Registry.of("http://" + host, "user", "password", null)), host + "/app");
        Descriptor blob = Descriptor.of("text/plain", file);

        client.download(blob, pulled);
        assertThat(pulled).hasContent("some notes");

        content.set("{\"schemaVersion\": 2}");
        assertThatThrownBy(() -> client.download(blob, pulled)).hasMessageContaining("sent content with the digest");
        assertThatThrownBy(() -> client.manifest(blob.digest())).hasMessageContaining("sent content with the digest");
        content.set("x".repeat(5 << 20));
        assertThatThrownBy(() -> client.download(blob, pulled)).hasMessageContaining("sent more than");
    }

    @Test
    void anInterruptEndsAReplyThatStalls() throws IOException {
        Thread caller = Thread.currentThread();
        String host = serve(exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().flush();
            caller.interrupt();
        });
        OciRepository client = OciRepository.of(List.of(Registry.of("http://" + host)), host + "/app");
        assertThatThrownBy(() -> client.resolve("v1")).hasMessageContaining("stopped");
        assertThat(Thread.interrupted()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "team/app",
                "localhost",
                "localhost/App",
                "localhost/app:v1",
                "localhost/team/../app",
                "localhost/app?x",
                "localhost//app"
            })
    void aNameHasARegistryAndAPlainPath(String name) {
        assertThatThrownBy(() -> OciRepository.of(List.of(Registry.of("localhost"), Registry.of("team")), name))
                .hasMessageContaining("is not the name of a repository");
    }

    private String serve(HttpHandler handler) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        servers.add(server);
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    private static void reply(HttpExchange exchange, int status, String body) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, body.length());
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
    }

    /** Grants what a scope such as {@code repository:team/app:pull,push} asks for. */
    private static String token(String scope, String key, String certificate) throws IOException {
        String[] asked = scope.split(":", -1);
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256)
                        .x509CertChain(List.of(
                                new com.nimbusds.jose.util.Base64(certificate.replaceAll("-----.*-----|\\s", ""))))
                        .build(),
                new JWTClaimsSet.Builder()
                        .issuer("tokens")
                        .audience("registry")
                        .claim("exp", Instant.now().plusSeconds(300).getEpochSecond())
                        .claim(
                                "access",
                                List.of(Map.of(
                                        "type",
                                        asked[0],
                                        "name",
                                        asked[1],
                                        "actions",
                                        List.of(asked[2].split(",", -1)))))
                        .build());
        try {
            token.sign(
                    new RSASSASigner(RsaKeyConverters.pkcs8().convert(new ByteArrayInputStream(key.getBytes(UTF_8)))));
        } catch (JOSEException e) {
            throw new IOException(e);
        }
        return token.serialize();
    }
}
