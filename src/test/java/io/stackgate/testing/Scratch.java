package io.stackgate.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.springframework.util.FileSystemUtils;

/** Folders that last until the tests end. With {@code -DscratchInMemory} they are in memory if the machine has room there. */
public final class Scratch {
    private static final Path MEMORY = Path.of("/dev/shm");
    private static final long ROOM = 4L << 30;
    private static final Path ROOT = create();

    private Scratch() {}

    public static Path folder(String name) {
        try {
            return Files.createTempDirectory(ROOT, name + "-");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path file(String name, String content) {
        return write(folder("file").resolve(name), content);
    }

    /** A shell script that can be run, alone in its folder. */
    public static Path script(String name, String commands) {
        Path script = file(name, "#!/bin/sh\n" + commands + "\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        return script;
    }

    public static Path write(Path file, String content) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** In a container it is mostly small, and lets no script run. */
    private static boolean isUsable(Path folder) throws IOException {
        if (!Files.isWritable(folder) || Files.getFileStore(folder).getUsableSpace() < ROOM) {
            return false;
        }
        Path probe = Files.createTempFile(folder, "stackgate-test-", ".sh");
        boolean runs = probe.toFile().setExecutable(true) && Files.isExecutable(probe);
        Files.delete(probe);
        return runs;
    }

    private static Path create() {
        try {
            Path parent = Boolean.getBoolean("scratchInMemory") && isUsable(MEMORY)
                    ? MEMORY
                    : Path.of(System.getProperty("java.io.tmpdir"));
            Path root = Files.createTempDirectory(parent, "stackgate-test-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> FileSystemUtils.deleteRecursively(root.toFile())));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
