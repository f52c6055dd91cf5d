package io.stackgate.server.metrics;

import static java.util.stream.Collectors.toSet;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.stackgate.base.problem.Faults;
import io.stackgate.project.Project;
import io.stackgate.project.controls.Environment;
import io.stackgate.project.controls.TrustedDeclarations;
import io.stackgate.project.settings.BadSetting;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/**
 * Chooses the environments that have series of their own. The others, of which a fleet or previews make any number,
 * share one. The choice depends on Git and the settings alone, so replicas agree on it.
 */
@Component
final class EnvironmentLabels {
    /** No environment can have this name. */
    static final String OTHER = "_other";

    private static final String PROJECT = "project";
    private static final String ENVIRONMENT = "environment";

    /** The choice for one project. */
    record Choice(String project, Set<String> named) {
        String label(String environment) {
            return named.contains(environment) ? environment : OTHER;
        }

        Tags tags(String environment) {
            return Tags.of(PROJECT, project, ENVIRONMENT, label(environment));
        }
    }

    private record Made(TrustedDeclarations from, Choice choice) {}

    private final MeterRegistry registry;
    private final int most;
    private final Map<String, Made> made = new ConcurrentHashMap<>();

    EnvironmentLabels(MeterRegistry registry, @Value("${stackgate.metrics.max-environments:50}") int most) {
        if (most < 0) {
            throw new BadSetting("stackgate.metrics.max-environments", "It cannot be negative.");
        }
        this.registry = registry;
        this.most = most;
    }

    /** Also drops the series of environments that are gone. A source that cannot be read leaves the choice as it was. */
    Choice of(Project project) {
        Optional<TrustedDeclarations> controls = new Faults().attempt(project.known()::controls);
        Made now = made.compute(
                project.name(),
                (name, last) -> controls.filter(
                                current -> last == null || !last.from().equals(current))
                        .map(current -> new Made(current, adopt(choose(project, current))))
                        .orElse(last));
        return now == null ? new Choice(project.name(), Set.of()) : now.choice();
    }

    /** First come those that are gated, promoted from or named in the settings; last, a fleet's sandboxes. */
    private Choice choose(Project project, TrustedDeclarations controls) {
        Set<String> lasting = new HashSet<>(project.settings().environments().keySet());
        for (Environment environment : controls.declared()) {
            lasting.addAll(environment.allowedSources());
            if (environment.isGated()) {
                lasting.add(environment.name());
            }
        }
        Set<String> authored =
                controls.names().stream().filter(controls.layout()::isAuthored).collect(toSet());
        return new Choice(
                project.name(),
                controls.names().stream()
                        .sorted(Comparator.comparing((String name) -> !lasting.contains(name))
                                .thenComparing(name -> !authored.contains(name))
                                .thenComparing(Comparator.naturalOrder()))
                        .limit(most)
                        .collect(toSet()));
    }

    private Choice adopt(Choice choice) {
        registry.getMeters().stream()
                .filter(meter -> {
                    String label = meter.getId().getTag(ENVIRONMENT);
                    return label != null
                            && choice.project().equals(meter.getId().getTag(PROJECT))
                            && !choice.label(label).equals(label);
                })
                .forEach(registry::remove);
        return choice;
    }
}
