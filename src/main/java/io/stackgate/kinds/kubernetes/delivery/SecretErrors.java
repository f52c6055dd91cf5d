package io.stackgate.kinds.kubernetes.delivery;

import static java.util.stream.Collectors.joining;

import io.stackgate.model.manifest.KubernetesObject;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * An error about a Secret may quote its values, in any spelling and of any length, so hiding those is not enough. Only
 * phrases that are known to hold none are passed on.
 */
final class SecretErrors {
    private static final String WITHHELD = "(more is withheld, since it may quote a Secret)";
    private static final String HARMLESS = String.join(
            "|",
            "^Error from server \\(\\w+\\)",
            "Apply failed with \\d+ conflicts?",
            "conflicts? with \"[\\w./:-]+\"",
            "namespaces \"[\\w-]+\" not found",
            "admission webhook \"[\\w.-]+\" denied the request",
            "cannot \\w+ resource \"secrets\"",
            "field is immutable",
            "expected string",
            "illegal base64 data",
            "Required value|Invalid value|Too long|exceeded quota|is being terminated",
            "Unauthorized|connection refused|error (?:parsing|converting YAML|validating)");

    private SecretErrors() {}

    /** Without a Secret, every line is passed on. */
    static UnaryOperator<String> screen(List<KubernetesObject> secrets) {
        return secrets.isEmpty() ? line -> line : screen(secrets.stream().map(KubernetesObject::content));
    }

    static UnaryOperator<String> screen(Stream<JsonNode> objects) {
        Stream<String> fields = objects.flatMap(object ->
                        Stream.of("data", "stringData").flatMap(field -> object.path(field).propertyNames().stream()))
                .distinct()
                .map(key -> "\\.?(?:data|stringData)(?:\\.%1$s(?![\\w.-])|\\[%1$s])".formatted(Pattern.quote(key)));
        Pattern harmless =
                Pattern.compile(Stream.concat(Stream.of(HARMLESS), fields).collect(joining("|")));
        return line -> {
            String kept = harmless.matcher(line)
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .collect(joining(": "));
            return kept.isEmpty() && !line.regionMatches(true, 0, "error", 0, 5) ? "" : (kept + " " + WITHHELD).strip();
        };
    }
}
