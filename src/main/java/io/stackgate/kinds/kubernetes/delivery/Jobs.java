package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import java.util.List;

/** What sets Jobs apart from other objects: they cannot be changed, and they may delete themselves. */
final class Jobs {
    static final String TIME_TO_LIVE = "ttlSecondsAfterFinished";

    private Jobs() {}

    /** The Jobs among the objects that the server would refuse to change. Only the server knows its defaults, so it is asked. */
    static List<ApiObject> changed(
            EffectContext effect, Kubectl kubectl, FieldManager manager, List<ApiObject> objects) {
        return objects.stream()
                .filter(ApiObject::isJob)
                .filter(job -> {
                    Command dryRun = kubectl.on(
                            List.of(job),
                            "apply",
                            "--server-side",
                            "--field-manager=" + manager.name(),
                            "--dry-run=server");
                    // Its complaint is expected, and quotes the whole template.
                    Command brief = dryRun.quietly()
                            .screenedBy(line -> line.contains("field is immutable") ? job + " has changed." : "");
                    return !effect.run(effect.takesOver() ? brief.with("--force-conflicts") : brief)
                            .errors()
                            .isEmpty();
                })
                .toList();
    }

    static boolean expires(ApiObject object) {
        return object.isJob() && object.json().path("spec").hasNonNull(TIME_TO_LIVE);
    }
}
