package io.stackgate.model.composition.verdict;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Origin;
import io.stackgate.model.composition.Finding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

        /** The findings that were not triaged then. Each that was accounts for one: by its words or, if it has only moved, by its key. */
        List<Finding> unaccounted(List<Finding> findings) {
            Map<String, Integer> left = new HashMap<>();
            messages.forEach(message -> left.merge(message, 1, Integer::sum));
            List<Finding> reworded = new ArrayList<>();
            for (Finding finding : findings) {
                if (left.merge(Judgement.recorded(finding.message()), -1, Integer::sum) < 0) {
                    reworded.add(finding);
                }
            }
            List<String> moved = left.entrySet().stream()
                    .flatMap(unmatched ->
                            Collections.nCopies(Math.max(0, unmatched.getValue()), unmatched.getKey()).stream())
                    .map(keys::get)
                    .filter(Objects::nonNull)
                    .toList();
            return Finding.beyond(moved, reworded);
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
