package io.stackgate.kinds.kubernetes.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.manifest.BuiltInKinds;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a whole chart, with its subcharts at any depth, asks about the cluster, and the values that it brings.
 *
 * @param apis those that it asks about by name
 * @param defaults its values over those of its subcharts
 */
record ChartSurvey(Set<String> apis, boolean asksForApis, boolean asksForVersion, ObjectNode defaults) {

    private static final Pattern API = Pattern.compile("[\"`](" + ClusterFacts.API + ")[\"`]");
    private static final Pattern ASKS_FOR_VERSION =
            Pattern.compile("Capabilities\\.KubeVersion|(?m)^kubeVersion: *[^\\s\"']|(?m)^kubeVersion: *[\"'][^\"']");

    /** The chart's files may not be archives. */
    static ChartSurvey of(Tree chart) {
        Set<String> apis = new TreeSet<>();
        boolean forApis = false;
        boolean forVersion = false;
        for (Entry file : chart.leaves()) {
            if (file.path().matches("(.*/)?(templates/.*|values\\.yaml|Chart\\.yaml)")
                    && !file.path().endsWith("NOTES.txt")) {
                String text = new String(chart.read(file), ISO_8859_1);
                forVersion |= ASKS_FOR_VERSION.matcher(text).find();
                if (text.contains("APIVersions") || text.contains("apiVersions.has")) {
                    forApis = true;
                    text.lines()
                            .filter(line -> line.contains("APIVersions") || line.contains("apiVersions.has"))
                            .flatMap(line -> API.matcher(line).results())
                            .forEach(found -> apis.add(found.group(1)));
                }
            }
        }
        return new ChartSurvey(apis, forApis, forVersion, defaultsOf(chart));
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
        return LargeIntegers.merge(ofSubcharts, ChartLock.read(chart, "values.yaml"));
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
        apis.stream()
                .filter(api -> cluster.apis().contains(versionOf(api)) && !withKinds.contains(versionOf(api)))
                .forEach(served::add);
        served.addAll(withKinds);
        return Stream.concat(
                        Stream.of("--api-versions=" + String.join(",", served)),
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
