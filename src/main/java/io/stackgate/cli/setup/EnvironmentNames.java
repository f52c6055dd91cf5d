package io.stackgate.cli.setup;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What teams call their environments, and in which order those come. */
final class EnvironmentNames {
    /** The names in one row mean the same. */
    private static final List<List<String>> USUAL = Stream.of(
                    "dev development",
                    "test testing",
                    "qa",
                    "int integration",
                    "uat",
                    "staging stage stg",
                    "preprod pre-prod",
                    "canary",
                    "prod production prd")
            .map(row -> List.of(row.split(" ")))
            .toList();

    private static final String EXACT = USUAL.stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparingInt(String::length).reversed())
            .collect(joining("|", "(?:", ")"));
    private static final String WITH_REGION = EXACT
            + "(?:-(?:eu|us|uk|ap|ca|sa|na|asia|emea|apac|east|west|north|south|central|\\d)\\d*(?![a-z])(?:-[a-z0-9]+)*)?";
    private static final Pattern AT_AN_END = Pattern.compile("(?:^|-)(" + WITH_REGION + ")$|^(" + EXACT + ")-");
    private static final int UNKNOWN = 5;

    static final Comparator<String> IN_ORDER = Comparator.comparingInt(
                    (String name) -> rowOf(name).orElse(UNKNOWN))
            .thenComparing(Comparator.naturalOrder());

    private EnvironmentNames() {}

    /** Such as prod, or prod-eu. */
    static boolean isOne(String name) {
        return rowOf(name).isPresent();
    }

    /** Where a service could stand as well: prod-eu is one, and test-runner is not. */
    static boolean isSurelyOne(String name) {
        return name.matches(WITH_REGION);
    }

    /** The environment that a name such as web-staging or web-prod-eu ends or starts with. */
    static Optional<String> in(String name) {
        return AT_AN_END
                .matcher(name)
                .results()
                .map(found -> requireNonNullElse(found.group(1), found.group(2)))
                .reduce((first, last) -> last);
    }

    static boolean isProduction(String name) {
        return rowOf(name).equals(Optional.of(USUAL.size() - 1));
    }

    static boolean meanTheSame(String one, String other) {
        return one.equals(other) || USUAL.stream().anyMatch(row -> row.contains(one) && row.contains(other));
    }

    /** In order, and with one more if there would be nothing to promote from, or to. */
    static List<String> completed(Collection<String> found) {
        List<String> all = new ArrayList<>(found.isEmpty() ? List.of("prod") : found);
        if (inTiers(all).size() == 1) {
            all.add(isProduction(all.get(0)) ? "dev" : "prod");
        }
        return all.stream().sorted(IN_ORDER).toList();
    }

    /** Environments such as prod-eu and prod-us stand side by side. The names are in order. */
    static List<List<String>> inTiers(List<String> names) {
        return List.copyOf(names.stream()
                .collect(groupingBy(
                        name -> rowOf(name).map(String::valueOf).orElse(name.replaceFirst("-.*", "")),
                        LinkedHashMap::new,
                        toList()))
                .values());
    }

    /** The tier before its own or, if one there has its suffix, just that one. */
    static List<String> sourcesOf(String name, List<List<String>> tiers) {
        List<String> before = tiers.stream()
                .takeWhile(tier -> !tier.contains(name))
                .reduce((earlier, later) -> later)
                .orElse(List.of());
        return before.stream()
                .filter(other -> other.replaceFirst("^[^-]*", "").equals(name.replaceFirst("^[^-]*", "")))
                .findFirst()
                .map(List::of)
                .orElse(before);
    }

    private static Optional<Integer> rowOf(String name) {
        return IntStream.range(0, USUAL.size())
                .filter(row ->
                        USUAL.get(row).stream().anyMatch(usual -> name.equals(usual) || name.startsWith(usual + "-")))
                .boxed()
                .findFirst();
    }
}
