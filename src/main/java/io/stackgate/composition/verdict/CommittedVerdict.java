package io.stackgate.composition.verdict;

import static java.util.stream.Collectors.toSet;

import io.stackgate.binding.Nodes;
import io.stackgate.composition.Finding;
import io.stackgate.problem.Origin;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What the gate needs of a verdict that was written earlier, by Stackgate or by ConfigHub. */
public record CommittedVerdict(String digest, Map<String, Accepted> checks) {

    /**
     * What one check had found.
     *
     * @param keys by message, where the verdict has structured findings
     */
    public record Accepted(String status, List<String> messages, Map<String, String> keys) {
        static final Accepted NOTHING = new Accepted("", List.of(), Map.of());

        /** The findings that were not triaged then. One counts as triaged by its words or, if it has only moved, by its key. */
        List<Finding> unaccounted(List<Finding> findings) {
            Set<String> now = findings.stream()
                    .map(finding -> Judgement.recorded(finding.message()))
                    .collect(toSet());
            Set<String> then = Set.copyOf(messages);
            List<String> moved = messages.stream()
                    .filter(message -> !now.contains(message))
                    .map(keys::get)
                    .filter(Objects::nonNull)
                    .toList();
            return Finding.beyond(
                    moved,
                    findings.stream()
                            .filter(finding -> !then.contains(Judgement.recorded(finding.message())))
                            .toList());
        }
    }

    public static CommittedVerdict read(JsonNode document, Origin origin) {
        if (!Nodes.text(document.path("kind")).equals(Verdict.KIND)
                || !document.at("/spec/checks").isArray()) {
            throw origin.refuse(
                    "/kind",
                    "This is not a " + Verdict.KIND + " with spec.checks. Commit what compositions/verdict returns.");
        }
        Map<String, Accepted> checks = new LinkedHashMap<>();
        for (JsonNode check : document.at("/spec/checks")) {
            Map<String, String> keys = new HashMap<>();
            check.path("findingRecords")
                    .forEach(record -> keys.put(Judgement.recorded(Nodes.text(record.path("message"))), keyOf(record)));
            List<String> messages = Nodes.texts(check.path("findingDetails"))
                    .map(Judgement::recorded)
                    .toList();
            checks.put(Nodes.text(check.path("name")), new Accepted(Nodes.text(check.path("status")), messages, keys));
        }
        return new CommittedVerdict(Nodes.text(document.at("/spec/compositionDigest")), checks);
    }

    Accepted of(String check) {
        return checks.getOrDefault(check, Accepted.NOTHING);
    }

    private static String keyOf(JsonNode record) {
        Function<String, @Nullable String> field = name -> record.path(name).stringValue(null);
        return new Finding(
                        Nodes.text(record.path("rule")),
                        Finding.Severity.FAIL,
                        field.apply("component"),
                        field.apply("object"),
                        field.apply("path"),
                        field.apply("missing"),
                        Nodes.text(record.path("message")),
                        "")
                .key();
    }
}
