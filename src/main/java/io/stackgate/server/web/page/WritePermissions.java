package io.stackgate.server.web.page;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.workflow.app.RemoveApp;
import io.stackgate.workflow.write.Apply;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.Write;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Why a caller cannot start each kind of write in an environment; null where they can. The answers are the rules'.
 *
 * @param limit the partitions to which their role is limited, in words
 */
public record WritePermissions(
        @Nullable String apply,
        @Nullable String promote,
        @Nullable String rollback,
        @Nullable String remove,
        @Nullable String limit) {
    /** Why a caller cannot start a Run, or a fleet's write: which parts of the scope that touches is not known yet. */
    public static @Nullable String lack(Caller caller, Scope scope) {
        return caller.whyNotSomewhere(Role.SUBMITTER, scope)
                .map(Problem::detail)
                .orElse(null);
    }

    /** The form that removes a live Stack, direct Unit or App; null if this caller has no use for it. */
    public static @Nullable String removal(PageContext page, EnvironmentState state, ResourceId root) {
        boolean offered = root.root().equals(root)
                && new Faults()
                        .attempt(() -> (state.desired().isLive(root)
                                        || state.desired().directWait(root).isPresent())
                                && page.caller().has(Role.SUBMITTER, state.scopeOf(root)))
                        .orElse(false);
        return offered ? page.links().in(state.name()).removal(root) : null;
    }

    public static WritePermissions of(PageContext page) {
        Caller caller = page.caller();
        EnvironmentState state = page.environment();

        Function<Operation, @Nullable String> whyNot = operation -> page.rules()
                .onRequest(state, Write.of(state.name(), caller, operation))
                .map(objection -> objection.refusal().detail())
                .orElse(null);
        String source =
                state.environment().allowedSources().stream().findFirst().orElse("");
        List<String> partitions = caller.grants().stream()
                .map(Grant::partition)
                .distinct()
                .filter(partition -> caller.has(Role.SUBMITTER, state.scope().inPartition(partition)))
                .toList();
        return new WritePermissions(
                whyNot.apply(new Apply(List.of(), List.of(), null, null, false)),
                whyNot.apply(Promote.of(source, List.of(), null)),
                whyNot.apply(new Rollback("", "", List.of(), List.of(), null)),
                whyNot.apply(new RemoveApp("")),
                partitions.isEmpty() || caller.has(Role.SUBMITTER, state.scope())
                        ? null
                        : "Your role here covers only the partition " + String.join(" or ", partitions)
                                + ". A change to anything else is refused.");
    }
}
