package io.stackgate.workflow.run;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.model.resource.Name;
import io.stackgate.project.Project;
import io.stackgate.project.settings.DataDirectory;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The latest Runs of each environment and their logs, in the data directory. */
@Component
record RunArchive(DataDirectory data) {
    private static final int KEPT = 100;
    private static final Pattern ID = Pattern.compile("[0-9]{8}-[0-9]{9}-[0-9a-f]{4}");

    /** Ids sort by time. */
    static String newId(Instant time) {
        return DateTimeFormatter.ofPattern("yyyyMMdd-HHmmssSSS", Locale.ROOT)
                        .withZone(ZoneOffset.UTC)
                        .format(time) + "-"
                + HexFormat.of().toHexDigits((short) ThreadLocalRandom.current().nextInt());
    }

    Path log(Project project, String environment, String id) {
        return data.resolve(folder(project, environment) + "/" + id + ".log");
    }

    void save(Project project, Run run) {
        String folder = folder(project, run.environment()) + "/";
        data.writeSecret(folder + run.id() + ".json", Format.JSON.write(Binder.write(run)));
        ids(project, run.environment()).stream()
                .skip(KEPT)
                .flatMap(id -> Stream.of(id + ".json", id + ".log"))
                .forEach(old -> data.resolve(folder + old).toFile().delete());
    }

    Optional<Run> find(Project project, String environment, String id) {
        if (!ID.matcher(id).matches() || !environment.matches(Name.FORM)) {
            return Optional.empty();
        }
        try {
            byte[] saved = Files.readAllBytes(data.resolve(folder(project, environment) + "/" + id + ".json"));
            return Optional.of(
                    new SourceFile(id + ".json", saved).document(Limits.STORED).as(Run.class));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Newest first. */
    List<String> ids(Project project, String environment) {
        String[] files = environment.matches(Name.FORM)
                ? data.resolve(folder(project, environment)).toFile().list()
                : null;
        return Arrays.stream(requireNonNullElse(files, new String[0]))
                .filter(name -> name.endsWith(".json"))
                .map(name -> name.replace(".json", ""))
                .sorted(Comparator.reverseOrder())
                .toList();
    }

    private static String folder(Project project, String environment) {
        return "runs/" + project.name() + "/" + environment;
    }
}
