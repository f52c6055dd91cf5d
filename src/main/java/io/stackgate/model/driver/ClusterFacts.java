package io.stackgate.model.driver;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.NeverBlank;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an environment's cluster is and serves, for the charts that ask. */
public record ClusterFacts(
        @Help("Such as \"1.31.0\", in quotes.")
        @NeverBlank
        @Nullable
        @Matches(
                regex = "v?1\\.\\d{1,3}(?:\\.\\d+(?:[-+][\\w.+-]+)?)?",
                description = "a version of Kubernetes, such as 1.31.0")
        String kubeVersion,

        @Help(
                "What it serves beside the built-in kinds, as 'kubectl api-versions' prints it. A kind may follow after a slash.")
        @NeverBlank
        @Nullable
        List<@Matches(regex = API, description = "an API version, such as monitoring.coreos.com/v1") String>
                apiVersions) {

    public static final String API = "(?:[a-z0-9][a-z0-9.-]*/)?v\\d\\w*(?:/[A-Z]\\w*)?";
    public static final ClusterFacts UNKNOWN = new ClusterFacts(null, null);

    public List<String> apis() {
        return requireNonNullElse(apiVersions, List.of());
    }
}
