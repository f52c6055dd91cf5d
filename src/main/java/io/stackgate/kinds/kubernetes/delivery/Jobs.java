package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import java.util.List;

/** What sets Jobs apart from other objects: they cannot be changed, and they may delete themselves. */
final class Jobs {
    static final String TIME_TO_LIVE = "ttlSecondsAfterFinished";

    private Jobs() {}

    /** The Jobs among the objects that the server would refuse to change. Only the server knows its defaults, so it is asked. */
    static List<ApiObject> changed(EffectContext effect, Kubectl kubectl, List<ApiObject> objects) {
        return objects.stream()
                .filter(object -> object.isJob() && isRefused(effect, kubectl, object))
                .toList();
    }

    private static boolean isRefused(EffectContext effect, Kubectl kubectl, ApiObject job) {
        Command dryRun = kubectl.apply(List.of(job)).with("--dry-run=server").quietly();
        // Its complaint is expected, and quotes the whole template.
        Command brief = dryRun.screenedBy(line -> line.contains("field is immutable") ? job + " has changed." : "");
        return !effect.run(brief).errors().isEmpty();
    }

    static boolean expires(ApiObject object) {
        return object.isJob() && object.json().path("spec").hasNonNull(TIME_TO_LIVE);
    }
}
