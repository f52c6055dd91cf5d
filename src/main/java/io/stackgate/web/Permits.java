package io.stackgate.web;

import io.stackgate.change.Apply;
import io.stackgate.problem.Fault;
import io.stackgate.problem.Faults;
import io.stackgate.problem.Problem;
import io.stackgate.project.Caller;
import io.stackgate.project.Environment;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Grant;
import io.stackgate.project.Project;
import io.stackgate.project.Role;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Why a caller cannot start each kind of write in an environment; null where they can. This only explains: the
 * pipeline decides.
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

    /** Why a caller can neither write nor start a Run in an environment. */
    static @Nullable String lack(Caller caller, EnvironmentState state) {
        return caller.whyNotSomewhere(Role.SUBMITTER, state.project().name(), state.name())
                .map(Problem::detail)
                .orElse(null);
    }

    static Permits of(Caller caller, EnvironmentState state) {
        String project = state.project().name();
        String lack = lack(caller, state);
        if (lack != null) {
            return new Permits(lack, lack, lack, null);
        }
        Environment environment = state.environment();
        Faults controls = new Faults();
        controls.check(() -> new Apply(List.of(), List.of(), null, null, false).checkControls(environment));
        List<String> partitions = caller.grants().stream()
                .map(Grant::partition)
                .distinct()
                .filter(partition -> caller.has(Role.SUBMITTER, project, state.name(), Optional.of(partition)))
                .toList();
        return new Permits(
                controls.list().stream().map(Fault::message).findFirst().orElse(null),
                environment.allowedSources().isEmpty()
                        ? "Nothing can be promoted into " + state.name() + ": its Environment names no allowedSources."
                        : null,
                null,
                caller.has(Role.SUBMITTER, project, state.name(), Optional.empty())
                        ? null
                        : "Your role here covers only the partition " + String.join(" or ", partitions)
                                + ". A change to anything else is refused.");
    }
}
