package io.stackgate.web;

import io.stackgate.change.Apply;
import io.stackgate.change.Operation;
import io.stackgate.change.Promote;
import io.stackgate.change.Rollback;
import io.stackgate.change.Rules;
import io.stackgate.change.Write;
import io.stackgate.problem.Problem;
import io.stackgate.project.Caller;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Grant;
import io.stackgate.project.Project;
import io.stackgate.project.Role;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Why a caller cannot start each kind of write in an environment; null where they can. The answers are the rules'.
 *
 * @param limit the partitions to which their role is limited, in words
 */
record Permits(
        @Nullable String apply,
        @Nullable String promote,
        @Nullable String rollback,
        @Nullable String limit) {
    /** Why a caller cannot write to any fleet. Which clusters a write touches is known only from its preview. */
    static @Nullable String fleet(Caller caller, Project project) {
        return caller.whyNotSomewhere(Role.SUBMITTER, project.name())
                .map(Problem::detail)
                .orElse(null);
    }

    /** Why a caller cannot start a Run in an environment. */
    static @Nullable String lack(Caller caller, EnvironmentState state) {
        return caller.whyNotSomewhere(Role.SUBMITTER, state.project().name(), state.name())
                .map(Problem::detail)
                .orElse(null);
    }

    static Permits of(Caller caller, EnvironmentState state, Rules rules) {
        String project = state.project().name();
        Function<Operation, @Nullable String> whyNot =
                operation -> rules.onRequest(state, Write.of(state.name(), caller, operation))
                        .map(objection -> objection.refusal().detail())
                        .orElse(null);
        String source =
                state.environment().allowedSources().stream().findFirst().orElse("");
        List<String> partitions = caller.grants().stream()
                .map(Grant::partition)
                .distinct()
                .filter(partition -> caller.has(Role.SUBMITTER, project, state.name(), Optional.of(partition)))
                .toList();
        return new Permits(
                whyNot.apply(new Apply(List.of(), List.of(), null, null, false)),
                whyNot.apply(Promote.of(source, List.of(), null)),
                whyNot.apply(new Rollback("", "", List.of(), List.of(), null)),
                partitions.isEmpty() || caller.has(Role.SUBMITTER, project, state.name(), Optional.empty())
                        ? null
                        : "Your role here covers only the partition " + String.join(" or ", partitions)
                                + ". A change to anything else is refused.");
    }
}
