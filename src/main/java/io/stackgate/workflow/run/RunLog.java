package io.stackgate.workflow.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** A Run's log: a file of bounded size, from which known secrets are kept out. */
final class RunLog {
    static final int LIMIT = 4 << 20;

    /** Past this only the service's own lines are written, so that a noisy program cannot push the outcome out. */
    private static final int PROGRAM_LIMIT = LIMIT - (512 << 10);

    private static final Pattern COLOURS = Pattern.compile("\\e\\[[0-9;]*[A-Za-z]");

    private final Path file;
    private final Set<String> secrets = ConcurrentHashMap.newKeySet();
    private long written;
    private boolean cut;

    RunLog(Path file) {
        this.file = file;
    }

    /** Output is redacted line by line, so each line of a secret counts as one. */
    void hide(String secret) {
        secret.lines().map(String::strip).forEach(secrets::add);
    }

    String redact(String text) {
        return Wording.oneLine(
                Redaction.urls(Redaction.values(COLOURS.matcher(text).replaceAll(""), secrets)));
    }

    /** The same for a reason, which keeps its lines. */
    String redactLines(String text) {
        return text.lines().map(this::redact).filter(line -> !line.isBlank()).collect(joining("\n"));
    }

    synchronized void output(String line) {
        if (written < PROGRAM_LIMIT) {
            line(line);
        } else if (!cut) {
            cut = true;
            line("The log is at its limit. Programs' output is left out from here on.");
        }
    }

    synchronized void line(String line) {
        byte[] bytes = (redact(line) + "\n").getBytes(UTF_8);
        if (written + bytes.length <= LIMIT) {
            written += bytes.length;
            // Not through a channel, which an interrupt would close: a cancelled Unit still has something to say.
            try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
                out.write(bytes);
            } catch (IOException full) {
                written = LIMIT;
            }
        }
    }
}
