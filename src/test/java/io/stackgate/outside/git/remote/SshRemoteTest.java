package io.stackgate.outside.git.remote;

import static io.stackgate.testing.Documents.plain;

import io.stackgate.outside.git.StorageContract;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against OpenSSH's server, which runs Git's own upload-pack and receive-pack. */
class SshRemoteTest extends StorageContract {
    private static final Path KEYS = Scratch.folder("ssh");
    private static final int PORT = Programs.freePort();
    private static Process sshd;

    @BeforeEach
    void startOnce() throws IOException {
        Path server = Programs.require("sshd");
        Path shell = Programs.require("git-shell");
        if (sshd != null) {
            return;
        }
        Map.of("host", "", "client", "a passphrase", "other", "")
                .forEach((key, passphrase) -> Programs.run(
                                KEYS, "ssh-keygen", "-q", "-t", "ed25519", "-N", passphrase, "-f", key)
                        .succeeded());
        Files.writeString(
                KEYS.resolve("authorized"),
                "restrict,command=\"" + shell + " -c \\\"$SSH_ORIGINAL_COMMAND\\\"\" "
                        + Files.readString(KEYS.resolve("client.pub")));
        for (String key : List.of("host", "other")) {
            Files.writeString(
                    KEYS.resolve(key + ".known"),
                    "[127.0.0.1]:" + PORT + " " + Files.readString(KEYS.resolve(key + ".pub")));
        }
        if (System.getProperty("user.name").equals("root")) {
            Files.createDirectories(Path.of("/run/sshd"));
        }
        sshd = new ProcessBuilder(
                        server.toString(),
                        "-D",
                        "-e",
                        "-f",
                        "/dev/null",
                        "-h",
                        KEYS.resolve("host").toString(),
                        "-o",
                        "ListenAddress=127.0.0.1:" + PORT,
                        "-o",
                        "AuthorizedKeysFile=" + KEYS.resolve("authorized"),
                        "-o",
                        "StrictModes=no",
                        "-o",
                        "PasswordAuthentication=no",
                        "-o",
                        "PidFile=none",
                        "-o",
                        "SetEnv=HOME=" + KEYS)
                .redirectErrorStream(true)
                .redirectOutput(KEYS.resolve("log").toFile())
                .start();
        Programs.awaitPort(PORT);
    }

    @AfterAll
    static void stop() {
        if (sshd != null) {
            sshd.destroy();
        }
    }

    @Override
    protected TestProject create() {
        return trusting("host.known");
    }

    @Test
    void aHostWhoseKeyIsNotTheKnownOneIsRefused() {
        trusting("other.known").withShop().apply(plain("web", "blue")).refused(502, "key");
    }

    private static TestProject trusting(String knownHosts) {
        BareRepository remote = BareRepository.create();
        String url = "ssh://" + System.getProperty("user.name") + "@127.0.0.1:" + PORT + remote.path();
        return Service.shared()
                .mirrored(
                        remote,
                        Service.mirrorOf(
                                url,
                                new Credentials(
                                        null,
                                        null,
                                        null,
                                        null,
                                        KEYS.resolve("client"),
                                        "a passphrase",
                                        KEYS.resolve(knownHosts))));
    }
}
