package io.stackgate.model.manifest;

import static java.util.stream.Collectors.toUnmodifiableSet;

import io.stackgate.base.binding.Nodes;
import java.util.Arrays;
import java.util.Collections;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/**
 * What an object's annotations make of it as a Helm hook.
 *
 * @param events such as {@code pre-install}
 * @param deletePolicies Helm's default if it names none
 */
public record Hook(Set<String> events, int weight, Set<String> deletePolicies) {
    public static final String ANNOTATION = "helm.sh/hook";
    public static final String BEFORE_CREATION = "before-hook-creation";
    private static final Set<String> OF_A_RELEASE =
            Set.of("pre-install", "post-install", "pre-upgrade", "post-upgrade");

    private static final Pattern EVENT =
            Pattern.compile("(pre|post)-(install|upgrade|delete|rollback)|test(-success|-failure)?");

    /**
     * Like Helm, this ignores case and spaces, and takes a weight that is no integer for 0. What names no event that Helm knows
     * is an ordinary object, such as a definition that still has Helm 2's {@code crd-install}.
     */
    public static Optional<Hook> of(JsonNode object) {
        JsonNode annotations = object.at("/metadata/annotations");
        if (words(annotations.path(ANNOTATION)).stream().noneMatch(EVENT.asMatchPredicate())) {
            return Optional.empty();
        }
        String weight = annotations.path(ANNOTATION + "-weight").asString("");
        Set<String> policies = words(annotations.path(ANNOTATION + "-delete-policy"));
        return Optional.of(new Hook(
                words(annotations.path(ANNOTATION)),
                weight.matches("[-+]?\\d{1,9}") ? Integer.parseInt(weight) : 0,
                policies.isEmpty() ? Set.of(BEFORE_CREATION) : policies));
    }

    public boolean isTest() {
        return events.contains("test") || events.contains("test-success");
    }

    /** Whether the object is a hook that no install and no upgrade runs: a test, or one for an uninstall or a rollback. */
    public static boolean isNeverDelivered(JsonNode object) {
        return of(object)
                .filter(hook -> Collections.disjoint(hook.events, OF_A_RELEASE))
                .isPresent();
    }

    private static Set<String> words(JsonNode list) {
        return Arrays.stream(Nodes.text(list).split(",", -1))
                .map(word -> word.strip().toLowerCase(Locale.ROOT))
                .filter(word -> !word.isEmpty())
                .collect(toUnmodifiableSet());
    }
}
