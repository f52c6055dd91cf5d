package io.stackgate.server.startup;

import io.stackgate.base.problem.Wording;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.project.settings.BadSetting;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.util.ClassUtils;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reports a bad setting in place of a stack trace, and before Spring's own reports can, which quote values. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class SettingFailures implements FailureAnalyzer {
    /** Stands in for the cause, which is logged too while logging is not set up yet. */
    private static final class Withheld extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Withheld() {
            super("The cause may quote a secret.", null, false, false);
        }
    }

    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        return cause(failure, BadSetting.class)
                .map(bad -> String.valueOf(bad.getMessage()))
                .or(() -> cause(failure, BindException.class).map(SettingFailures::describe))
                .or(() -> cause(failure, MarkedYAMLException.class).map(SettingFailures::describe))
                .map(description -> new FailureAnalysis(description, "See docs/configuration.md.", new Withheld()))
                .orElse(null);
    }

    private static String describe(BindException failure) {
        String origin = Optional.ofNullable(failure.getProperty())
                .map(ConfigurationProperty::getOrigin)
                .map(place -> " It comes from: " + place + ".")
                .orElse("");
        return String.valueOf(new BadSetting(failure.getName().toString(), advice(failure) + origin).getMessage());
    }

    private static String advice(BindException failure) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(
                failure.getTarget().getType().toClass());
        if (type == Duration.class) {
            return "Give a time, such as 30s, 5m or 12h.";
        } else if (type == Boolean.class) {
            return "Give true or false.";
        } else if (Number.class.isAssignableFrom(type)) {
            return "Give a whole number.";
        } else if (type == Grant.class
                || failure.getTarget().getType().getGeneric(0).toClass() == Grant.class) {
            return "Write role, role:project, role:project/env or role:project/env/partition, with one of "
                    + Wording.list(List.of(Role.values())) + ".";
        } else if (type.isEnum()) {
            return "Give one of " + Wording.list(List.of(type.getEnumConstants())) + ".";
        }
        return type.isRecord() || Map.class.isAssignableFrom(type)
                ? "It takes no value of its own, but settings below it, of which one may be missing."
                : "Its value does not have the right form.";
    }

    private static String describe(MarkedYAMLException failure) {
        Mark mark = failure.getProblemMark();
        return "A file of settings is not valid YAML, or has a key twice"
                + (mark == null ? "." : ", at line %d, column %d.".formatted(mark.getLine() + 1, mark.getColumn() + 1));
    }

    private static <T> Optional<T> cause(Throwable failure, Class<T> type) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }
}
