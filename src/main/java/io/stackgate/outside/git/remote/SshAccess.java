package io.stackgate.outside.git.remote;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.sshd.DefaultProxyDataFactory;
import org.eclipse.jgit.transport.sshd.KeyPasswordProvider;
import org.eclipse.jgit.transport.sshd.SshdSessionFactory;
import org.eclipse.jgit.transport.sshd.SshdSessionFactoryBuilder;
import org.jspecify.annotations.Nullable;

/** SSH sessions that use the configured key, and accept only a host whose key is known. */
final class SshAccess {
    private SshAccess() {}

    static SshdSessionFactory sessions(Credentials credentials, File home) {
        SshdSessionFactoryBuilder builder = new SshdSessionFactoryBuilder()
                .setHomeDirectory(home)
                .setSshDirectory(new File(home, ".ssh"))
                .setConfigStoreFactory((homeFolder, configFile, user) -> null)
                .setConnectorFactory(null)
                .setProxyDataFactory(new DefaultProxyDataFactory())
                .setPreferredAuthentications("publickey")
                .setKeyPasswordProvider(unused -> new Passphrase(credentials.sshKeyPassphrase()));
        Path key = credentials.sshKey();
        if (key != null) {
            builder.setDefaultIdentities(folder -> List.of(key));
        }
        Path knownHosts = credentials.knownHosts();
        if (knownHosts != null) {
            builder.setDefaultKnownHostsFiles(folder -> List.of(knownHosts));
        }
        return builder.build(null);
    }

    private record Passphrase(@Nullable String text) implements KeyPasswordProvider {
        @Override
        public char @Nullable [] getPassphrase(URIish key, int attempt) {
            return text == null ? null : text.toCharArray();
        }

        @Override
        public void setAttempts(int attempts) {}

        @Override
        public boolean keyLoaded(URIish key, int attempt, Exception error) {
            return false;
        }
    }
}
