package io.stackgate.model.app;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Key;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.NeverBlank;
import io.stackgate.base.binding.OmitNulls;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.TimeSpan;
import java.net.URL;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A test that a Release has to pass in an environment, as an App declares it. */
@OmitNulls
public record Check(
        @Name String name,

        @Help("Passes when CI, or a person with the role runner, says so.") @Nullable
        Reported reported,

        @Help("Passes when a URL answers 2xx.") @Nullable Http http,

        @Help("Passes when every sample of a query stays within bounds.") @Nullable
        Prometheus prometheus,

        @Help("Passes when a Job, or the chart's own tests, complete in the cluster.") @Nullable
        Job job) {
    public static final String TAG = "{tag}";
    private static final String URL = "https?://[^/\\s@]+(?:/\\S*)?";
    private static final String A_URL =
            "an http or https URL without a login, which belongs in the operator's settings";

    public Check {
        if (Stream.of(reported, http, prometheus, job).filter(Objects::nonNull).count() != 1) {
            throw new IllegalArgumentException(
                    "A check has exactly one of reported, http, prometheus and job, as in '{name: e2e, reported: {}}'.");
        }
    }

    /** What stands in for a check that a Policy requires and the App does not declare. */
    public static Check reportedAs(String name) {
        return new Check(name, new Reported(null), null, null, null);
    }

    public Method method() {
        return Stream.<Method>of(reported, http, prometheus, job)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
    }

    public String kind() {
        return method().getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** How long a report was waited for does not change what it said. */
    public boolean asksTheSameAs(Check other) {
        return equals(other) || (reported != null && other.reported != null);
    }

    public boolean usesTheTag() {
        return http != null && (http.url + http.contains).contains(TAG);
    }

    /**
     * Whether it tells that this very Release is live. The App's other checks wait for such a one. A tag in the URL does not tell, since
     * many servers answer any path.
     */
    public boolean tellsItIsLive() {
        return http != null && http.contains != null && http.contains.contains(TAG);
    }

    /** The settings of one kind of check. */
    public sealed interface Method {
        /** How long it may take, if it has a limit. */
        Optional<Duration> limit();
    }

    @OmitNulls
    public record Reported(
            @Help("It fails if no report comes within this time. Default: it waits.") @Nullable
            TimeSpan timeout) implements Method {
        @Override
        public Optional<Duration> limit() {
            return Optional.ofNullable(timeout).map(TimeSpan::length);
        }
    }

    @OmitNulls
    public record Http(
            @Help("{tag} stands for the first image's tag.") @Matches(regex = URL, description = A_URL)
            String url,

            @Help("Text that the reply has to hold, such as {tag}.") @NeverBlank @Nullable
            String contains,

            @Help("How long to keep asking.") @Default("\"5m\"")
            TimeSpan timeout)
            implements Method {
        @Override
        public Optional<Duration> limit() {
            return Optional.of(timeout.length());
        }
    }

    @OmitNulls
    public record Prometheus(
            @Matches(regex = URL, description = A_URL) String server,

            @Help("In PromQL. Each series that it returns counts.")
            String query,

            @NeverBlank @Nullable Double min,
            @NeverBlank @Nullable Double max,

            @Help("How long the samples have to stay within the bounds.") @Key("for") @Default("\"5m\"")
            TimeSpan duration)
            implements Method {
        public Prometheus {
            if (min == null && max == null) {
                throw new IllegalArgumentException("Give min, max or both, or no sample could fail.");
            } else if (min != null && max != null && min > max) {
                throw new IllegalArgumentException("min is above max, so no sample could pass. Swap them.");
            }
        }

        @Override
        public Optional<Duration> limit() {
            return Optional.of(duration.length());
        }
    }

    @OmitNulls
    public record Job(
            @Help("A file or folder of the repository with a Job, read at the default branch's head.") @Nullable
            String path,

            @Help("Whether to run the chart's own tests.") @Default("false")
            boolean helmTests,

            @Help("Default: the only one that the operator has listed for checks.") @Nullable
            String kubeContext,

            @Default("\"10m\"") TimeSpan timeout)
            implements Method {
        public Job {
            if (helmTests == (path != null)) {
                throw new IllegalArgumentException("Give either the path of a Job, or helmTests: true.");
            }
        }

        @Override
        public Optional<Duration> limit() {
            return Optional.of(timeout.length());
        }
    }
}
