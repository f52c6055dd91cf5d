package io.stackgate.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import io.stackgate.testing.SyntheticPush;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;

/** Pushes to a hosted project, and a Git host's call about one, that are just past their limits. */
final class Pushes {
    private static final String PROJECT = "hosted";
    private static final int LIMIT_IN_MIB = 1024;

    private interface Step<T> {
        T take() throws IOException;
    }

    private Pushes() {}

    static List<Extreme> cases() {
        return List.of(
                new Extreme("push that declares its length", 413, "limit of 1 GiB", Map::of, project -> {
                    Client admin = admin(project);
                    return () -> finish(unchecked(() -> SyntheticPush.declaring(admin, PROJECT, (1L << 30) + 1)), 0);
                }),
                new Extreme("push in chunks, its last 2 MiB", 200, "limit of 1 GiB", Map::of, project -> {
                    SyntheticPush push = unchecked(() ->
                            SyntheticPush.streamed(admin(project), PROJECT).sendMebibytes(LIMIT_IN_MIB - 1));
                    return () -> finish(push, 2);
                }),
                new Extreme("file in a push", 200, "limit of 100 MiB", Map::of, project -> {
                    Client admin = admin(project);
                    return () -> finish(
                            unchecked(
                                    () -> SyntheticPush.streamed(admin, PROJECT).startFile((100 << 20) + 1)),
                            1);
                }),
                new Extreme("call of a Git host", 413, "25 MiB", Map::of, project -> {
                    byte[] body = new byte[(25 << 20) + 1];
                    return () -> root(project).send("POST", "/hooks/" + Extremes.CROWD, body);
                }));
    }

    private static Client admin(Client project) {
        Client admin = root(project).as("admin");
        assertThat(admin.put("/api/v1/projects/" + PROJECT, "").status()).isIn(200, 201);
        return admin;
    }

    private static Client root(Client project) {
        return new Client(project.base().replaceFirst("/api/.*", ""), project.token(), Map.of());
    }

    private static Reply finish(SyntheticPush push, int mebibytes) {
        return unchecked(() -> {
            try (push) {
                return push.sendMebibytes(mebibytes).reply();
            }
        });
    }

    private static <T> T unchecked(Step<T> step) {
        try {
            return step.take();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
