package io.stackgate.project.controls;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Which environments name which branches. A desired or an observed branch has to be one environment's alone. */
final class BranchClaims {
    /** Another environment that names a branch too. */
    record Rival(Environment environment, String branch) {}

    private final Map<String, List<Environment>> forState = new HashMap<>();
    private final Map<String, List<Environment>> forAnything = new HashMap<>();

    BranchClaims(Collection<Environment> environments) {
        for (Environment environment : environments) {
            environment
                    .stateRefs()
                    .forEach(ref -> forState.computeIfAbsent(ref, unused -> new ArrayList<>())
                            .add(environment));
            environment
                    .allRefs()
                    .forEach(ref -> forAnything
                            .computeIfAbsent(ref, unused -> new ArrayList<>())
                            .add(environment));
        }
    }

    Stream<Rival> rivalsOf(Environment environment) {
        return environment.allRefs().stream()
                .flatMap(ref -> (environment.stateRefs().contains(ref) ? forAnything : forState)
                        .getOrDefault(ref, List.of()).stream()
                                .filter(other -> !other.name().equals(environment.name()))
                                .map(other -> new Rival(other, ref)));
    }
}
