package io.stackgate.outside.git;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A commit's message. The trailers are always the last paragraph and each is one line, so nothing that a user writes
 * can pass for one.
 */
public record CommitMessage(String subject, String body, Map<String, String> trailers) {
    /** How many characters a request may give as its reason or comment. */
    public static final int LONGEST_BODY = 10_000;

    private static final Pattern TRAILER = Pattern.compile("([A-Z][A-Za-z-]*): (.*)");

    public static CommitMessage of(String subject) {
        return new CommitMessage(subject, "", Map.of());
    }

    static CommitMessage parse(String text) {
        List<String> paragraphs = new ArrayList<>(List.of(text.strip().split("\n\n", -1)));
        String subject = Wording.oneLine(paragraphs.remove(0));
        Map<String, String> trailers = new LinkedHashMap<>();
        if (!paragraphs.isEmpty()
                && paragraphs.get(paragraphs.size() - 1).lines().allMatch(TRAILER.asMatchPredicate())) {
            paragraphs
                    .remove(paragraphs.size() - 1)
                    .lines()
                    .map(line -> line.split(": ", 2))
                    .forEach(pair -> trailers.put(pair[0], pair[1]));
        }
        return new CommitMessage(subject, String.join("\n\n", paragraphs), trailers);
    }

    public CommitMessage withBody(@Nullable String text) {
        return text == null || text.isBlank()
                ? this
                : new CommitMessage(subject, (body + "\n\n" + text).strip(), trailers);
    }

    public CommitMessage with(String trailer, Object value) {
        Map<String, String> more = new LinkedHashMap<>(trailers);
        more.put(trailer, value.toString());
        return new CommitMessage(subject, body, more);
    }

    public Optional<String> trailer(String name) {
        return Optional.ofNullable(trailers.get(name));
    }

    @Override
    public String toString() {
        String lines = trailers.entrySet().stream()
                .map(trailer -> trailer.getKey() + ": " + Wording.oneLine(trailer.getValue()))
                .collect(joining("\n"));
        String text = body.replace("\r\n", "\n").replaceAll("[\\p{Cc}&&[^\n\t]]", " ");
        return Stream.of(Wording.oneLine(subject), text, lines)
                .filter(part -> !part.isBlank())
                .collect(joining("\n\n", "", "\n"));
    }
}
