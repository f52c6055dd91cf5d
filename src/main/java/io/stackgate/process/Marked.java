package io.stackgate.process;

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

/**
 * The processes that carry one mark in their environment. Children inherit it, so this also finds those that have left
 * their parent, and those of an earlier run of the service. It works where there is a {@code /proc}.
 */
public record Marked(String mark) {
    public static final String VARIABLE = "STACKGATE_EFFECT";

    /** Whether it can be confirmed that none of them is left. */
    public boolean areGone() {
        return Files.isReadable(Path.of("/proc/self/environ")) && find().isEmpty();
    }

    public void kill() {
        find().forEach(ProcessHandle::destroyForcibly);
    }

    private List<ProcessHandle> find() {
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
