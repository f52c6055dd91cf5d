package io.stackgate.testing;

import static org.awaitility.Awaitility.await;

import io.stackgate.project.settings.CheckSettings;
import io.stackgate.project.settings.EnvironmentSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A stand-in for terraform, for tests of what surrounds a driver. Each Unit is a file in a folder, named by its variable
 * "name", and a test makes its delivery fail or hang by putting a file beside it.
 */
public record ScriptedWorld(Path folder) {

    public static final String SECRET = "cloud-key-4711";

    private static final String SCRIPT = """
            #!/bin/sh
            name=$(sed 's/.*"name":"\\([a-z0-9]*\\)".*/\\1/' "$(echo "$*" | sed -n 's/.*-var-file=\\([^ ]*\\).*/\\1/p')" 2>/dev/null)
            case $1 in
            init)
              mkdir .terraform && echo '{"backend": {"type": "s3"}}' > .terraform/terraform.tfstate ;;
            plan)
              echo "$name" > name
              case $* in *-destroy*) touch destroy ;; *) [ -e "$WORLD/$name" ] && exit 0 ;; esac
              echo "Plan: 1 to change."; exit 2 ;;
            apply)
              name=$(cat name)
              env > "$WORLD/$name.env"
              echo "using $CLOUD_KEY"
              (while [ -e "$WORLD/$name.hang" ]; do sleep 0.05; done) &
              echo $! > "$WORLD/$name.tmp" && mv "$WORLD/$name.tmp" "$WORLD/$name.pid"
              wait
              if [ -e "$WORLD/$name.fail" ]; then echo "quota exceeded for $CLOUD_KEY" >&2; exit 1; fi
              if [ -e destroy ]; then rm "$WORLD/$name"; echo "-$name"; else touch "$WORLD/$name"; echo "$name"; fi >> "$WORLD/journal" ;;
            output)
              echo "{\\"url\\": {\\"value\\": \\"http://$(cat name)\\"}}" ;;
            esac
            """;

    public static ScriptedWorld in(Path folder) throws IOException {
        Path program =
                Files.writeString(Files.createDirectories(folder.resolve("bin")).resolve("terraform"), SCRIPT);
        Files.setPosixFilePermissions(program, PosixFilePermissions.fromString("rwx------"));
        Files.writeString(folder.resolve("journal"), "");
        return new ScriptedWorld(folder);
    }

    /** A direct Unit. */
    public static String thing(String name) {
        return Documents.terraform(name, "{name: " + name + "}");
    }

    /** The template "chain" and its Stack "s": app reads the output of db, and cron depends on app. */
    public static String[] chain() {
        return new String[] {
            Documents.template(
                    "chain",
                    "[]",
                    "db: " + Documents.unitTemplate("Terraform", Documents.terraformSpec("{name: db}")),
                    "app: "
                            + Documents.unitTemplate(
                                    "Terraform", Documents.terraformSpec("{name: app, url: " + Pipelines.DB_URL + "}")),
                    "cron: " + Documents.unitTemplate("Terraform", Documents.terraformSpec("{name: cron}"), "app")),
            Documents.core("Stack", "s", "{template: chain}")
        };
    }

    public EnvironmentSettings settings(Duration timeout, boolean autoConverge, Duration verifyInterval) {
        Map<String, String> variables = Map.of(
                "PATH", folder.resolve("bin") + ":/usr/bin:/bin", "WORLD", folder.toString(), "CLOUD_KEY", SECRET);
        return new EnvironmentSettings(
                Set.of("Terraform"),
                Set.of(),
                Set.of(),
                variables,
                Map.of(),
                timeout,
                4,
                autoConverge,
                verifyInterval,
                CheckSettings.NONE);
    }

    public Allowed allowed() {
        EnvironmentSettings settings = settings(Duration.ofMinutes(2), false, null);
        return Allowed.NOTHING.in("dev", settings).in("prod", settings);
    }

    public void put(String file) throws IOException {
        Files.writeString(folder.resolve(file), "");
    }

    public void remove(String file) throws IOException {
        Files.delete(folder.resolve(file));
    }

    /** The names in the order in which they were delivered; with a minus, torn down. */
    public List<String> journal() throws IOException {
        return Files.readAllLines(folder.resolve("journal"));
    }

    /** Waits until a Unit's delivery has begun, and returns a grandchild of the program that does it. */
    public ProcessHandle awaitStarted(String name) throws IOException {
        Path pid = folder.resolve(name + ".pid");
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(pid));
        return ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).orElseThrow();
    }

    /** A process that has ended stays listed until something reaps it, but no longer has a command. */
    public static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
