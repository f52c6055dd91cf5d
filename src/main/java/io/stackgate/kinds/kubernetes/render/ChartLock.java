package io.stackgate.kinds.kubernetes.render;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Reads which dependencies a chart needs from outside, and at which versions its lock holds them. */
final class ChartLock {
    private static final String CHART = "Chart.yaml";
    private static final String DEPENDENCIES = "dependencies";
    private static final String REPOSITORY = "repository";
    private static final String CURE = " Run 'helm dependency update' in the chart's folder, and commit the lock.";

    /** Go's JSON writer escapes these. */
    private static final Pattern ESCAPED = Pattern.compile("[<>&\\u2028\\u2029]");

    /** A dependency at its locked version, with the place that says so. */
    record Locked(String repository, String name, String version, String file) {}

    private ChartLock() {}

    /** Those that are in a repository and not in charts/. */
    static List<Locked> missing(Tree files, String folder) {
        String declaring = declaring(files);
        List<JsonNode> declared = declared(files);
        if (declared.stream().noneMatch(ChartLock::isRemote)) {
            return List.of();
        }
        Set<String> vendored = vendored(files.subtree("charts"));
        Predicate<JsonNode> isMissing =
                dependency -> isRemote(dependency) && !vendored.contains(text(dependency, "name"));
        List<String> names = declared.stream()
                .filter(isMissing)
                .map(dependency -> text(dependency, "name"))
                .toList();
        if (names.isEmpty()) {
            return List.of();
        }
        String lockName = declaring.equals(CHART) ? "Chart.lock" : "requirements.lock";
        String lockPath = RelativePath.join(folder, lockName);
        if (files.file(lockName).isEmpty()) {
            throw Problem.invalid(Fault.in(
                    RelativePath.join(folder, declaring),
                    "The chart depends on " + Wording.list(names) + ", but has no " + lockName
                            + " that pins the versions." + CURE));
        }
        JsonNode lock = read(files, lockName);
        List<JsonNode> locked = lock.path(DEPENDENCIES).valueStream().toList();
        if (locked.size() != declared.size()
                || !digest(declared, locked).value().equals(text(lock, "digest"))) {
            throw Problem.invalid(Fault.in(
                    lockPath,
                    "It is out of date: it was not made from the dependencies that " + declaring + " has now." + CURE));
        }
        return locked.stream()
                .filter(isMissing)
                .map(dependency -> new Locked(
                        text(dependency, REPOSITORY), text(dependency, "name"), text(dependency, "version"), lockPath))
                .distinct()
                .toList();
    }

    static String declaring(Tree chart) {
        return chart.file("requirements.yaml").isPresent() ? "requirements.yaml" : CHART;
    }

    static List<JsonNode> declared(Tree chart) {
        return read(chart, declaring(chart)).path(DEPENDENCIES).valueStream().toList();
    }

    private static boolean isRemote(JsonNode dependency) {
        String repository = text(dependency, REPOSITORY);
        return !repository.isEmpty() && !repository.startsWith("file://");
    }

    /** Helm knows a subchart by the name inside it, whatever its file is called. */
    static Set<String> vendored(Tree charts) {
        return charts.children().stream()
                .filter(entry -> entry.isFolder() && entry.path().matches("[^_.].*"))
                .map(folder -> text(read(charts.subtree(folder), CHART), "name"))
                .collect(toSet());
    }

    /** As Helm computes it: over both lists, in the JSON that Go writes. */
    private static Digest digest(List<JsonNode> declared, List<JsonNode> locked) {
        List<ObjectNode> requested = IntStream.range(0, declared.size())
                .mapToObj(i -> {
                    ObjectNode dependency = asHelmWritesIt(declared.get(i));
                    // Helm has replaced the name of a repository on the author's machine by its URL.
                    return text(dependency, REPOSITORY).matches("(@|alias:).*")
                            ? dependency.put(REPOSITORY, text(locked.get(i), REPOSITORY))
                            : dependency;
                })
                .toList();
        String json = JsonMapper.shared()
                .writeValueAsString(List.of(
                        requested,
                        locked.stream().map(ChartLock::asHelmWritesIt).toList()));
        return Digest.of(ESCAPED.matcher(json)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0))));
    }

    private static ObjectNode asHelmWritesIt(JsonNode dependency) {
        ObjectNode written = Nodes.object();
        for (String field :
                List.of("name", "version", REPOSITORY, "condition", "tags", "enabled", "import-values", "alias")) {
            JsonNode value = dependency.path(field);
            if (value.isContainer() ? !value.isEmpty() : value.booleanValue(false)) {
                written.set(field, JsonMapper.shared().readTree(JsonWriter.canonical(value)));
            } else if (field.equals(REPOSITORY)
                    || (!value.isBoolean() && !text(dependency, field).isEmpty())) {
                written.put(field, text(dependency, field));
            }
        }
        return written;
    }

    /** An unquoted version 2.0 is a number, which Helm takes as "2". */
    private static String text(JsonNode node, String field) {
        JsonNode value = node.path(field);
        return value.isNumber()
                ? value.asString().replaceFirst("\\.0$", "")
                : value.stringValue("").strip();
    }

    /** A file that cannot be read is left to Helm to explain. */
    static JsonNode read(Tree files, String name) {
        return files.file(name)
                .flatMap(file -> new Faults()
                        .attempt(() -> files.source(file, Limits.PRINTED)
                                .document(Limits.PRINTED)
                                .tree()))
                .orElseGet(Nodes::object);
    }
}
