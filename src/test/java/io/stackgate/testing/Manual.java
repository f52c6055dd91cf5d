package io.stackgate.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pages of the manual, for the tests that hold them true. */
public final class Manual {
    private Manual() {}

    public static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(
                            Stream.of(Path.of("README.md"), Path.of("openapi/README.md")),
                            docs.filter(Files::isRegularFile).sorted())
                    .toList();
        }
    }

    /** The code blocks of one language, in the order of the pages below docs/. */
    public static List<String> blocks(String language, String... pages) throws IOException {
        List<String> blocks = new ArrayList<>();
        for (String page : pages) {
            blocks.addAll(find("(?s)```" + language + "\n(.*?)```", Files.readString(Path.of("docs", page))));
        }
        return blocks;
    }

    /** The first group of each match. */
    public static List<String> find(String regex, String text) {
        return Pattern.compile(regex)
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
