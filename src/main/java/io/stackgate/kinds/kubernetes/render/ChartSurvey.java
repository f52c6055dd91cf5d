package io.stackgate.kinds.kubernetes.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.manifest.BuiltInKinds;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a whole chart, with its subcharts at any depth, asks about the cluster, and the values that it brings.
 *
 * @param apis those that it asks about by name
 * @param mentioned the API versions and kinds that stand anywhere in it, from which it may put a question together
 * @param remoteSchemas the schemas of values that refer to an address or to a file
 * @param defaults its values over those of its subcharts
 */
record ChartSurvey(
        Set<String> apis,
        Set<String> mentioned,
        boolean asksForApis,
        boolean asksForVersion,
        List<String> remoteSchemas,
        ObjectNode defaults) {
    private static final Pattern API = Pattern.compile("[\"`](" + ClusterFacts.API + ")[\"`]");
    private static final Pattern MENTION =
            Pattern.compile("(?<![\\w.-])([a-z0-9.-]++/v\\d\\w*+)(?:/([A-Z]\\w*))?|(?m)^kind: *\"?([A-Z]\\w*)");
    private static final Pattern ASKS_FOR_VERSION =
            Pattern.compile("\\.KubeVersion\\b|(?m)^kubeVersion: *[\"']?[^\\s\"']");
    private static final Pattern DRAFT =
            Pattern.compile("https?://json-schema\\.org/(draft-0[467]/|draft/20(19-09|20-12)/)?schema#?");

    /** The chart's files may not be archives. */
    static ChartSurvey of(Tree chart) {
        List<String> schemas = chart.leaves().stream()
                .map(Entry::path)
                .filter(path -> RelativePath.lastSegment(path).equals("values.schema.json")
                        && refersOutside(ChartLock.read(chart, path)))
                .toList();
        return new ChartSurvey(Set.of(), Set.of(), false, false, schemas, defaultsOf(chart))
                .with(chart.leaves().stream()
                        .filter(file ->
                                !file.path().matches("(.*/)?(crds/.*|NOTES\\.txt|.*\\.md|values\\.schema\\.json)"))
                        .map(file -> new SourceFile(file.path(), chart.read(file)))
                        .toList());
    }

    /** The same with what more files say. Any may be a template, by way of tpl. */
    ChartSurvey with(List<SourceFile> files) {
        Set<String> asked = new TreeSet<>(apis);
        Set<String> words = new TreeSet<>(mentioned);
        boolean forApis = asksForApis;
        boolean forVersion = asksForVersion;
        for (SourceFile file : files) {
            String text = new String(file.bytes(), ISO_8859_1);
            forVersion |= ASKS_FOR_VERSION.matcher(text).find();
            forApis |= text.contains(".APIVersions");
            text.lines()
                    .filter(line -> line.contains("APIVersions") || line.contains("apiVersions.has"))
                    .flatMap(line -> API.matcher(line).results())
                    .forEach(found -> asked.add(found.group(1)));
            MENTION.matcher(text)
                    .results()
                    .flatMap(found -> Stream.of(found.group(1), found.group(2), found.group(3)))
                    .filter(Objects::nonNull)
                    .forEach(words::add);
        }
        return new ChartSurvey(asked, words, forApis, forVersion, remoteSchemas, defaults);
    }

    /** Helm would follow such a reference. One that cannot be read here may hold anything. */
    private static boolean refersOutside(JsonNode schema) {
        return schema.isEmpty()
                || Stream.of("$ref", "$dynamicRef", "$recursiveRef")
                        .flatMap(key -> references(schema, key))
                        .anyMatch(target -> !target.startsWith("#"))
                || references(schema, "$schema")
                        .anyMatch(DRAFT.asMatchPredicate().negate());
    }

    private static Stream<String> references(JsonNode node, String key) {
        return Stream.concat(
                node.path(key).stringValueOpt().stream(),
                node.valueStream().flatMap(member -> references(member, key)));
    }

    private static ObjectNode defaultsOf(Tree chart) {
        ObjectNode ofSubcharts = Nodes.object();
        for (Entry folder : chart.subtree("charts").children().stream()
                .filter(Entry::isFolder)
                .toList()) {
            Tree subchart = chart.subtree("charts").subtree(folder);
            String name = Nodes.text(ChartLock.read(subchart, "Chart.yaml").path("name"));
            List<String> keys = ChartLock.declared(chart).stream()
                    .filter(dependency -> Nodes.text(dependency.path("name")).equals(name))
                    .map(dependency -> dependency.path("alias").asString(name))
                    .toList();
            ObjectNode values = defaultsOf(subchart);
            (keys.isEmpty() ? List.of(name) : keys).forEach(key -> ofSubcharts.set(key, values));
        }
        return Nodes.merged(ofSubcharts, ChartLock.read(chart, "values.yaml"));
    }

    boolean asksAboutCluster() {
        return asksForApis || asksForVersion;
    }

    /** Helm's options for what the cluster is and serves. Of an API version that is listed without kinds, any kind is served. */
    List<String> options(ClusterFacts cluster) {
        String version = cluster.kubeVersion();
        int minor = version == null ? Integer.MAX_VALUE : Integer.parseInt(version.split("\\.", -1)[1]);
        Set<String> served = Stream.concat(BuiltInKinds.servedAt(minor), cluster.apis().stream())
                .collect(toCollection(TreeSet::new));
        Set<String> withKinds = served.stream()
                .filter(api -> !versionOf(api).equals(api))
                .map(ChartSurvey::versionOf)
                .collect(toSet());
        cluster.apis().stream()
                .filter(api -> mentioned.contains(api) && !withKinds.contains(api))
                .forEach(api -> mentioned.stream()
                        .filter(word -> !word.contains("/"))
                        .forEach(kind -> served.add(api + "/" + kind)));
        served.addAll(withKinds);
        return Stream.concat(
                        served.stream().map(api -> "--api-versions=" + api),
                        Stream.ofNullable(version).map(given -> "--kube-version=" + given))
                .toList();
    }

    /** What it asks that nobody has answered. */
    Optional<String> warning(ClusterFacts cluster) {
        List<String> unknown = cluster.apiVersions() != null
                ? List.of()
                : apis.stream()
                        .filter(api -> !BuiltInKinds.isGroup(
                                        Identity.of(versionOf(api), "", "", "").group())
                                && !api.startsWith("extensions/"))
                        .toList();
        List<String> guesses = new ArrayList<>();
        if (!unknown.isEmpty() || (cluster.apiVersions() == null && asksForApis && apis.isEmpty())) {
            guesses.add("whether the cluster serves " + (unknown.isEmpty() ? "certain APIs" : Wording.list(unknown))
                    + ", and was told only of the built-in ones");
        }
        if (asksForVersion && cluster.kubeVersion() == null) {
            guesses.add("for the version of Kubernetes, and was told Helm's own");
        }
        return guesses.isEmpty()
                ? Optional.empty()
                : Optional.of("the chart asks " + String.join("; it asks ", guesses)
                        + ". Set cluster: {kubeVersion, apiVersions} in the environment's Policy.");
    }

    private static String versionOf(String api) {
        return api.replaceFirst("/[A-Z]\\w*$", "");
    }
}
