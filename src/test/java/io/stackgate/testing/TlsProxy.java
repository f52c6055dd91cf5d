package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A proxy that plays the hosts *.example.test itself, under a private CA, and hands each to a plain server on loopback. */
public final class TlsProxy implements AutoCloseable {
    private static final String PASSWORD = "of-the-test-store";

    private final ServerSocket server = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Path folder = Scratch.folder("proxy");
    private final SSLContext tls = SSLContext.getInstance("TLS");
    private final Map<String, Integer> ports;

    /** Each host with the URL of its plain server. */
    public TlsProxy(Map<String, String> hosts) throws IOException, GeneralSecurityException {
        ports = hosts.entrySet().stream()
                .collect(toMap(
                        Map.Entry::getKey, host -> URI.create(host.getValue()).getPort()));
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Programs.run(
                        folder,
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=dns:*.example.test",
                        "-keystore",
                        "keys.p12",
                        "-storepass",
                        PASSWORD)
                .succeeded();
        KeyStore keys = KeyStore.getInstance(folder.resolve("keys.p12").toFile(), PASSWORD.toCharArray());
        Files.writeString(
                caFile(),
                "-----BEGIN CERTIFICATE-----\n"
                        + Base64.getMimeEncoder()
                                .encodeToString(keys.getCertificate("mykey").getEncoded())
                        + "\n-----END CERTIFICATE-----\n");
        KeyManagerFactory managers = KeyManagerFactory.getInstance("SunX509");
        managers.init(keys, PASSWORD.toCharArray());
        tls.init(managers.getKeyManagers(), null, null);
        start(() -> {
            while (true) {
                Socket client = server.accept();
                start(() -> tunnel(client));
            }
        });
    }

    public String url() {
        return "http://127.0.0.1:" + server.getLocalPort();
    }

    public Path caFile() {
        return folder.resolve("ca.pem");
    }

    private long tunnel(Socket client) throws IOException {
        try (client) {
            String host = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList()
                    .get(0)
                    .split("[ :]", 3)[1];
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
            try (Socket inner = tls.getSocketFactory().createSocket(client, null, true);
                    Socket behind = new Socket(InetAddress.getLoopbackAddress(), ports.get(host))) {
                start(() -> inner.getInputStream().transferTo(behind.getOutputStream()));
                return behind.getInputStream().transferTo(inner.getOutputStream());
            }
        }
    }

    private void start(Callable<Long> work) {
        Future<Long> unused = threads.submit(work);
    }

    @Override
    public void close() throws IOException {
        server.close();
        threads.shutdownNow();
    }
}
