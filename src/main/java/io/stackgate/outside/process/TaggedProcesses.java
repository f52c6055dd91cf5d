package io.stackgate.outside.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The processes that carry one mark in their environment. Children inherit it, so this also finds those that have left
 * their parent, and those of an earlier run of the service. It works where there is a {@code /proc}.
 */
public record TaggedProcesses(String mark) {
    public static final String VARIABLE = "STACKGATE_EFFECT";
    private static final int PASSES = 200;

    /** Whether it can be confirmed that none of them is left. */
    public boolean areGone() {
        return Files.isReadable(Path.of("/proc/self/environ")) && find().isEmpty();
    }

    /** One may start another while it is being ended, so this looks again until none is left, for a bounded time. */
    public void kill() {
        List<ProcessHandle> left = find();
        for (int pass = 0; pass < PASSES && !left.isEmpty(); pass++) {
            left.forEach(ProcessHandle::destroyForcibly);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
            left = find();
        }
    }

    public List<ProcessHandle> find() {
        String[] entries = requireNonNullElse(new File("/proc").list(), new String[0]);
        return Arrays.stream(entries)
                .filter(name -> Character.isDigit(name.charAt(0)) && carriesMark(name))
                .flatMap(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .toList();
    }

    private boolean carriesMark(String pid) {
        try (InputStream environment = new FileInputStream("/proc/" + pid + "/environ")) {
            return new String(environment.readAllBytes(), ISO_8859_1).contains(VARIABLE + "=" + mark + "\0");
        } catch (IOException goneOrNotOurs) {
            return false;
        }
    }
}
