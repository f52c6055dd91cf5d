package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.manifest.Hook;
import io.stackgate.model.manifest.KeepMark;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs a release's hooks as Helm does: one after the other, each made anew and awaited.
 *
 * @param release {@code install} or {@code upgrade}
 */
record HookRunner(EffectContext effect, Kubectl kubectl, String release, List<ApiObject> all) {
    static final String BEFORE = "pre-";
    static final String AFTER = "post-";
    private static final Duration POLL = Duration.ofSeconds(1);

    /** A later try of the same release does not repeat an event whose hooks have all succeeded. */
    void run(String when) {
        List<ApiObject> hooks = due(when);
        if (!hooks.isEmpty()) {
            effect.history().once(when + release, () -> runAll(when + release, hooks));
        }
    }

    /** By weight, then by name, and otherwise in the payload's order, which is Helm's order of kinds. */
    List<ApiObject> due(String when) {
        String event = when + release;
        return all.stream()
                .filter(object -> object.hook()
                        .filter(hook -> hook.events().contains(event))
                        .isPresent())
                .sorted(Comparator.comparingInt((ApiObject object) ->
                                object.hook().orElseThrow().weight())
                        .thenComparing(object -> object.text("/metadata/name")))
                .toList();
    }

    private void runAll(String event, List<ApiObject> hooks) {
        List<ApiObject> served = new ArrayList<>();
        for (ApiObject hook : hooks) {
            effect.log("Running the " + event + " hook " + hook + ".");
            ApiObject made = create(hook);
            Optional<String> failure = hook.runsToAnEnd() ? await(made) : Optional.empty();
            if (isDeletedAt(failure.isEmpty() ? "hook-succeeded" : "hook-failed", hook)) {
                served.add(made);
            } else if (Jobs.expires(hook)) {
                ObjectNode patch = Nodes.object();
                patch.putObject("spec")
                        .set(Jobs.TIME_TO_LIVE, hook.json().path("spec").path(Jobs.TIME_TO_LIVE));
                kubectl.patch(made, "merge", patch, "let " + made + " expire");
            }
            if (failure.isPresent()) {
                kubectl.delete(served);
                throw new Problem(
                        ErrorCode.PROGRAM_FAILED,
                        "The %s hook %s failed.%s\nRepair it or roll back. The next try runs it again."
                                .formatted(event, made, failure.get()));
            }
        }
        kubectl.delete(served);
    }

    /** A Job gets its time to live only afterwards, or it could be gone before its result is seen. */
    private ApiObject create(ApiObject hook) {
        ApiObject sent = new ApiObject(hook.json().deepCopy());
        if (Jobs.expires(hook)) {
            sent.json().withObjectProperty("spec").remove(Jobs.TIME_TO_LIVE);
        }
        String action = "create the hook " + hook;
        String cure = "Correct the manifest, or what the cluster lacks.";
        if (!hook.hasName()) {
            Command create =
                    kubectl.on(List.of(sent), "create", kubectl.manager().option(), "--output=json");
            return kubectl.objects(create, action, cure).get(0);
        }
        // What has run cannot run again, whatever its policy says.
        if (hook.runsToAnEnd() || isDeletedAt(Hook.BEFORE_CREATION, hook)) {
            kubectl.delete(List.of(hook));
        }
        kubectl.require(kubectl.apply(List.of(sent)), action, cure);
        return sent;
    }

    /** Why it failed, if it did. */
    private Optional<String> await(ApiObject made) {
        String trouble = "";
        try {
            while (true) {
                Optional<ApiObject> found =
                        kubectl.live(List.of(made.withoutFields())).stream().findFirst();
                if (found.isEmpty()) {
                    return Optional.of(" It was deleted before it had finished.");
                }
                ApiObject live = found.get();
                if (live.hasSucceeded()) {
                    return Optional.empty();
                }
                trouble = PodTrouble.of(effect, kubectl, live);
                if (live.hasFailed()) {
                    return Optional.of(trouble);
                }
                effect.pause(POLL);
            }
        } catch (Problem stopped) {
            throw new Problem(stopped.code(), "The hook " + made + " did not finish. " + stopped.detail() + trouble);
        }
    }

    /** Helm spares only a definition. A claim or a Namespace is no less of a loss. */
    private static boolean isDeletedAt(String policy, ApiObject hook) {
        return hook.hook().orElseThrow().deletePolicies().contains(policy)
                && !hook.identity().holdsData()
                && KeepMark.of(hook.json()).isEmpty();
    }
}
