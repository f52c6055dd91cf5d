package io.stackgate.soak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

/**
 * The data directory and a local remote are small file systems that only the service's process has mounted. Each is
 * filled, and then given one page of room after another, so that a write runs out at each of its steps in turn.
 */
class FullDiskSoak {
    private static final int SIZE = 64 << 20;
    private static final int ROOM = 2 << 20;
    private static final int PAGE = 4096;
    private static final int MOST_PAGES = 24;

    private final Path remoteDisk = Scratch.folder("remote");
    private PackagedService service;

    @Test
    void everyReplyIsTrueAndWritesGoOnOnceThereIsRoom() throws IOException {
        String mount = "mount -t tmpfs -o size=" + SIZE + " tmpfs ";
        Programs.assume(
                Programs.run(remoteDisk, "unshare", "-rm", "sh", "-c", mount + remoteDisk)
                                .exitCode()
                        == 0,
                "this user may not mount a tmpfs in a namespace of its own");
        Path remote = remoteDisk.resolve("remote.git");
        String script = """
                set -e
                %1$s %2$s
                for option; do case $option in --stackgate.data-dir=*) %1$s "${option#*=}";; esac; done
                exec "$@"
                """.formatted(mount, remoteDisk);
        try (PackagedService started = Launcher.startThrough(
                List.of("unshare", "-rm", "sh", "-c", script, "sh"),
                "--stackgate.projects.mirrored.remote=" + remote,
                "--stackgate.maintenance-interval=1d",
                "--stackgate.poll-interval=1d")) {
            service = started;
            BareRepository sources = BareRepository.create();
            Writes.pushSources(sources.path().toString());
            FileSystemUtils.copyRecursively(sources.path(), inside(remote));
            Writes hosted = new Writes("hosted");
            Writes mirrored = new Writes("mirrored");
            hosted.host(service);
            hosted.applyTemplates(service);
            mirrored.applyTemplates(service);

            runOut(service.dataDirectory(), hosted, service.dataDirectory().resolve("hosted/hosted.git"));
            runOut(service.dataDirectory(), mirrored, remote);
            runOut(remoteDisk, mirrored, remote);
        }
    }

    private void runOut(Path disk, Writes writes, Path authority) throws IOException {
        Map<String, Integer> replies = new TreeMap<>();
        Path filler = inside(disk).resolve("filler");
        for (int pages = 0; pages <= MOST_PAGES; pages++) {
            Reply proposal = writes.apply(service, "prod", "before", 1).proposed();
            for (Supplier<Reply> write : List.<Supplier<Reply>>of(
                    () -> writes.apply(service, "dev", "one", 1),
                    () -> writes.apply(service, "dev", "wide", Writes.WIDE),
                    () -> writes.apply(service, "prod", "during", 1),
                    () -> writes.approve(service, "first", proposal))) {
                Map<String, String> before = refsOf(authority);
                fill(filler);
                shrink(filler, pages * PAGE);
                Reply reply = write.get();
                Map<String, String> after = refsOf(authority);
                writes.on(service).get("environments/dev/stacks").ok();
                writes.on(service).get("changes?state=open").ok();
                shrink(filler, ROOM);

                replies.merge(reply.status() < 300 ? "written" : reply.at("/code"), 1, Integer::sum);
                if (reply.status() >= 300) {
                    assertThat(reply.status()).as(reply.text()).isIn(502, 503);
                    assertThat(reply.at("/detail")).containsAnyOf("No space left", "disk");
                    if (!reply.at("/detail").contains("is recorded")) {
                        assertThat(after).as(reply.text()).isEqualTo(before);
                    }
                }
                // With room again, this also saves what the failed write has left in memory.
                writes.apply(service, "dev", "after", 1).committed();
            }
            writes.approveOpen(service);
        }
        Files.delete(filler);
        assertThat(replies).containsKey("written").hasSizeGreaterThan(1);
        writes.audit(copyOf(authority));
        System.out.printf("%s. With little room: %s%n", writes, replies);
    }

    private static void fill(Path filler) throws IOException {
        byte[] chunk = new byte[ROOM];
        try (OutputStream out = Files.newOutputStream(filler, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            assertThatIOException().isThrownBy(() -> {
                for (int written = 0; written <= SIZE; written += chunk.length) {
                    out.write(chunk);
                }
            });
        }
    }

    private static void shrink(Path filler, int bytes) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(filler.toFile(), "rw")) {
            file.setLength(file.length() - bytes);
        }
    }

    private Map<String, String> refsOf(Path repository) throws IOException {
        Path copy = Scratch.folder("refs");
        for (String name : List.of("config", "packed-refs", "refs")) {
            if (Files.exists(inside(repository).resolve(name))) {
                FileSystemUtils.copyRecursively(inside(repository).resolve(name), copy.resolve(name));
            }
        }
        Map<String, String> refs = new BareRepository(copy).refs();
        assertThat(refs).containsKey("refs/heads/gitopsctr/desired/dev");
        return refs;
    }

    /** Git resolves links, and so would not stay inside. */
    private BareRepository copyOf(Path repository) throws IOException {
        Path copy = Scratch.folder("copy");
        FileSystemUtils.copyRecursively(inside(repository), copy);
        return new BareRepository(copy);
    }

    private Path inside(Path path) {
        return Path.of("/proc/" + service.pid() + "/root" + path);
    }
}
