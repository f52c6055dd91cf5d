package io.stackgate.testing;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The folder of ConfigHub's example stacks that the system property {@code cases} names. */
public final class RecordedCases {
    private RecordedCases() {}

    public static TestProject in(TestProject project) {
        project.commit(files());
        return project;
    }

    public static Path path(String name) {
        return Path.of(System.getProperty("cases")).resolve(name).toAbsolutePath();
    }

    public static SortedMap<String, String> files() {
        try (Stream<Path> all = Files.walk(path(""))) {
            return all.filter(Files::isRegularFile)
                    .map(file -> path("").relativize(file).toString())
                    .collect(toMap(name -> name, RecordedCases::text, (one, same) -> one, TreeMap::new));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String text(String name) {
        try {
            return Files.readString(path(name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static JsonNode tree(String name) {
        return SourceFile.of(name, text(name)).document(Limits.AUTHORED).tree();
    }
}
