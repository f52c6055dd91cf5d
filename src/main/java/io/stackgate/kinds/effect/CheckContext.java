package io.stackgate.kinds.effect;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.Check;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.outside.transfer.ListedHttp;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** One run of a check: the Release that it is about, and all that it may reach. */
public interface CheckContext {
    String name();

    AppRelease release();

    ListedHttp http();

    /** How long it has run, by a clock that does not jump. */
    Duration elapsed();

    /** Whether the version before this Release is unknown, and so may have had its tag. */
    boolean tagMayBeOlder();

    /** Throws if the check is cut off meanwhile. */
    void pause(Duration duration);

    /** The default branch's head, at which checks are declared. */
    Tree head();

    /** The Release's commit. */
    Tree source();

    /** The specs of the App's own Units. */
    List<UnitSpec> units();

    ClusterFacts cluster();

    AllowedCharts charts();

    /** Runs programs with the environment's variables. Those that are left at the end are ended. */
    <T> T withPrograms(Function<EffectContext, T> work);

    /** The text with the first image's tag in it. */
    default String fill(String text) {
        if (!text.contains(Check.TAG)) {
            return text;
        }
        return text.replace(
                Check.TAG,
                release().images().stream()
                        .findFirst()
                        .map(AppRelease.PinnedImage::tag)
                        .filter(tag -> !tag.isEmpty())
                        .orElseThrow(() -> Problem.invalid(
                                "The Release has no tag for {tag}. Make one whose first image has a tag.")));
    }
}
