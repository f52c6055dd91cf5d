package io.stackgate.kinds.frontend;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.Builds;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.Reconciler;
import io.stackgate.kinds.effect.RemoteClients;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.outside.aws.Aws;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Makes a bucket hold a bundle's files, and proves that visitors get them. */
@Component
final class FrontendReconciler implements Reconciler<Frontend.Desired> {

    @Override
    public UnitKind kind() {
        return Frontend.KIND;
    }

    @Override
    public boolean runsRepositoryCode() {
        return false;
    }

    @Override
    public Delivered reconcile(Frontend.Desired spec, EffectContext effect) {
        Frontend.Inputs inputs = Builds.required(spec.inputs(), "inputs");
        Distribution distribution = Distribution.of(inputs);
        Site site = Site.pull(inputs, spec.pull(), effect);
        Aws aws = RemoteClients.aws(effect);
        try (Bucket bucket = new Bucket(aws, inputs.bucket(), effect)) {
            Bucket.Difference difference = bucket.compare(site);
            effect.log("The bucket " + inputs.bucket() + " has " + difference.summary());
            bucket.claim();
            inTime(difference.uploads(), key -> bucket.upload(site, key), effect);
            inTime(difference.deletions(), bucket::delete, effect);
        }
        distribution.invalidate(aws, effect);
        distribution.requireServes(site, effect);
        Frontend.Published published = new Frontend.Published(
                inputs.bundle(),
                site.bundle().digest().value(),
                Digest.of(site.read(Site.CONFIGURATION)).value(),
                inputs.url());
        return new Delivered(new Frontend.Result(published), Map.of());
    }

    @Override
    public String plan(Frontend.Desired spec, EffectContext effect) {
        Frontend.Inputs inputs = Builds.required(spec.inputs(), "inputs");
        Distribution distribution = Distribution.of(inputs);
        Site site = Site.pull(inputs, spec.pull(), effect);
        try (Bucket bucket = new Bucket(RemoteClients.aws(effect), inputs.bucket(), effect)) {
            Bucket.Difference difference = bucket.compare(site);
            difference.uploads().forEach(key -> effect.log("Would upload " + Wording.quote(key)));
            difference.deletions().forEach(key -> effect.log("Would delete " + Wording.quote(key)));
            return "The bucket %s has %s; %s would be invalidated."
                    .formatted(inputs.bucket(), difference.summary(), distribution.id());
        }
    }

    @Override
    public Teardown teardown(Frontend.Desired spec, EffectContext effect) {
        return new Teardown.Waiting(
                "A front end is never taken down, as its bucket may serve another by now. Empty the bucket if it should go, then have an admin finalize the Unit.");
    }

    /** A site may have very many files, so a cancellation or the end of the Unit's time is noticed between them. */
    private static void inTime(List<String> keys, Consumer<String> step, EffectContext effect) {
        for (String key : keys) {
            effect.pause(Duration.ZERO);
            step.accept(key);
        }
    }
}
