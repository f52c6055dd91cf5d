package io.stackgate.kinds.kubernetes.source;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/**
 * An entry of a kustomization's {@code helmCharts}.
 *
 * @param local its files, if the repository has them
 * @param values in the order in which they count
 * @param into where the build expects its objects
 */
public record InflatedChart(
        JsonNode entry,
        Optional<ChartFiles> local,
        List<SourceFile> values,
        String namespace,
        String into,
        Origin origin) {

    static InflatedChart of(
            JsonNode entry,
            CommitFiles commit,
            String folder,
            String home,
            String namespace,
            String into,
            Origin origin,
            Faults faults) {
        String name = Nodes.text(entry.path("name"));
        String version = entry.path("version").asString("");
        boolean pulled = entry.hasNonNull("repo");
        String path = home + "/" + (pulled && !version.isEmpty() ? name + "-" + version + "/" : "") + name;
        Optional<Entry> local = pulled ? commit.find(folder, path) : Optional.of(commit.require(folder, path));
        Function<JsonNode, SourceFile> file =
                written -> commit.tree().source(commit.file(folder, Nodes.text(written)), Limits.PRINTED);
        List<SourceFile> values = new ArrayList<>();
        String merge = entry.path("valuesInline").isEmpty()
                ? ""
                : entry.path("valuesMerge").asString("override");
        if (entry.hasNonNull("valuesFile") && !merge.equals("replace")) {
            values.add(file.apply(entry.get("valuesFile")));
        }
        if (merge.equals("merge") && values.isEmpty()) {
            throw Problem.invalid(
                    "valuesMerge: merge lets the chart's defaults win over valuesInline. Give a valuesFile, or remove valuesMerge.");
        } else if (!merge.isEmpty()) {
            values.add(
                    merge.equals("merge") ? 0 : values.size(),
                    SourceFile.of("valuesInline", JsonWriter.forYamlParser(entry.get("valuesInline"))));
        }
        entry.path("additionalValuesFiles").forEach(written -> values.add(file.apply(written)));
        return new InflatedChart(
                entry,
                local.map(found -> new ChartFiles(commit, found.path(), faults)),
                values,
                entry.path("namespace").asString(namespace),
                into,
                origin);
    }

    public String text(String field) {
        return entry.path(field).asString("");
    }

    public boolean is(String field) {
        return entry.path(field).asBoolean(false);
    }
}
