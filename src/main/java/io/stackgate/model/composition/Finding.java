package io.stackgate.model.composition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.problem.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a check has found.
 *
 * @param rule stable, for programs
 * @param object such as {@code Deployment shop/web}
 * @param path the place inside the object
 * @param missing what is needed and not there, for a finding of that sort
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Finding(
        String rule,
        Severity severity,
        @Nullable String component,
        @Nullable String object,
        @Nullable String path,
        @Nullable String missing,
        String message,
        String remedy) {

    private static final Pattern INDEX = Pattern.compile("\\[\\d+]");

    /** Whether a finding refuses. */
    public enum Severity {
        WARN,
        FAIL;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Finding fail(String rule, ClusterObject item, String message, String remedy) {
        return new Finding(
                rule, Severity.FAIL, item.component(), item.identity().toString(), null, null, message, remedy);
    }

    public static Finding warn(String rule, ClusterObject item, String message, String remedy) {
        return fail(rule, item, message, remedy).softened();
    }

    /** A failure that concerns no one object. */
    public static Finding about(String rule, @Nullable String component, String message, String remedy) {
        return new Finding(rule, Severity.FAIL, component, null, null, null, message, remedy);
    }

    public Finding softened() {
        return new Finding(rule, Severity.WARN, component, object, path, missing, message, remedy);
    }

    public Finding at(String place) {
        return new Finding(rule, severity, component, object, place, missing, message, remedy);
    }

    public Finding lacking(Object needed) {
        return new Finding(rule, severity, component, object, path, needed.toString(), message, remedy);
    }

    public Finding in(String other) {
        return new Finding(rule, severity, other, object, path, missing, message, remedy);
    }

    public boolean refuses() {
        return severity == Severity.FAIL;
    }

    public Fault fault() {
        return Fault.of(message + (message.endsWith(".") ? " " : ". ") + remedy);
    }

    /** What makes it the same finding next time. A list that is reordered, or a message that is reworded, does not count. */
    public String key() {
        String detail = missing != null
                ? missing
                : path != null ? INDEX.matcher(path).replaceAll("[]") : object == null ? message : "";
        return String.join("|", rule, requireNonNullElse(component, ""), requireNonNullElse(object, ""), detail);
    }

    /** Those of the findings that the known keys do not account for. Each key accounts for one. */
    public static List<Finding> beyond(List<String> known, List<Finding> findings) {
        Map<String, Integer> left = new HashMap<>();
        known.forEach(key -> left.merge(key, 1, Integer::sum));
        List<Finding> fresh = new ArrayList<>();
        for (Finding finding : findings) {
            if (left.merge(finding.key(), -1, Integer::sum) < 0) {
                fresh.add(finding);
            }
        }
        return List.copyOf(fresh);
    }
}
