package io.stackgate.server.startup;

import static java.util.stream.Collectors.joining;

import io.stackgate.project.settings.BadSetting;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * How the service reaches others. Each of its clients follows Java's own properties for this, so those are set before any is made.
 *
 * @param proxy for HTTP, HTTPS and SSH, such as http://proxy:3128
 * @param noProxy hosts that are reached directly, each with all below it
 * @param caFile certificates in PEM that are trusted beside Java's own
 */
@ConfigurationProperties(NetworkSettings.PREFIX)
record NetworkSettings(
        @Nullable URI proxy,
        @DefaultValue List<String> noProxy,
        @Nullable Path caFile) {
    static final String PREFIX = "stackgate.network";

    void install() {
        if (proxy != null) {
            if (!"http".equals(proxy.getScheme()) || proxy.getHost() == null || proxy.getUserInfo() != null) {
                throw new BadSetting(PREFIX + ".proxy", "Write it as http://host:port, without a login.");
            }
            for (String scheme : List.of("http", "https")) {
                System.setProperty(scheme + ".proxyHost", proxy.getHost());
                System.setProperty(scheme + ".proxyPort", Integer.toString(proxy.getPort() < 0 ? 80 : proxy.getPort()));
            }
            System.setProperty(
                    "http.nonProxyHosts",
                    Stream.concat(
                                    Stream.of("localhost", "127.*", "[::1]"),
                                    noProxy.stream()
                                            .map(host -> host.strip().replaceFirst("^\\*?\\.", ""))
                                            .flatMap(host -> Stream.of(host, "*." + host)))
                            .collect(joining("|")));
        }
        if (caFile != null) {
            try {
                trust(caFile);
            } catch (IOException | GeneralSecurityException e) {
                throw new BadSetting(
                        PREFIX + ".ca-file",
                        "It must be a readable file of certificates in PEM ("
                                + e.getClass().getSimpleName() + ").");
            }
        }
    }

    private static void trust(Path file) throws IOException, GeneralSecurityException {
        TrustManagerFactory usual = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        usual.init((KeyStore) null);
        List<Certificate> all = new ArrayList<>(CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(Files.readAllBytes(file))));
        if (all.isEmpty()) {
            throw new CertificateException();
        }
        all.addAll(List.of(((X509TrustManager) usual.getTrustManagers()[0]).getAcceptedIssuers()));
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        for (Certificate certificate : all) {
            store.setCertificateEntry("ca-" + store.size(), certificate);
        }
        Path merged = Files.createTempFile("stackgate-trusted-", ".jks");
        merged.toFile().deleteOnExit();
        try (OutputStream out = Files.newOutputStream(merged)) {
            store.store(out, new char[0]);
        }
        System.setProperty("javax.net.ssl.trustStore", merged.toString());
        System.setProperty("javax.net.ssl.trustStoreType", "JKS");
        System.clearProperty("javax.net.ssl.trustStorePassword");
    }
}
