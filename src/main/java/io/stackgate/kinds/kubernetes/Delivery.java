package io.stackgate.kinds.kubernetes;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Key;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.NeverBlank;
import io.stackgate.base.binding.Tag;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How rendered manifests reach a cluster. */
public sealed interface Delivery {

    /** Names the cluster. What Argo CD delivers is taken to go where it runs, since only the Application could say otherwise. */
    default String cluster() {
        if (this instanceof Direct direct) {
            return direct.kubeContext;
        }
        Observer observer = ((External) this).observer;
        return observer instanceof ThroughKubernetes inCluster
                ? inCluster.kubeContext
                : observer instanceof ThroughApi api ? api.argocdContext : "";
    }

    /** Text that is handed to a program, which must not be able to take it for an option. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @Matches(regex = "[^-\\x00-\\x1f][^\\x00-\\x1f]*", description = "one line that does not start with a dash")
    @interface Argument {}

    @Tag(field = "mode", value = "direct")
    record Direct(
            @Argument String kubeContext,

            @Help("Whether to delete objects that the last Receipt listed and that are no longer rendered.")
            @Default("false")
            boolean prune,

            @Key("wait") @Nullable List<Wait> waits,

            @Help("Whether to create the namespaces that the objects go to. They are never deleted.")
            @NeverBlank
            @Nullable
            Boolean createNamespace,

            @Help(
                    "Whether to wait up to ten minutes for each Deployment, StatefulSet and DaemonSet, after the other waits.")
            @NeverBlank
            @Nullable
            Boolean waitForWorkloads,

            @Help(
                    "Whether pruning and teardown spare PersistentVolumeClaims, Namespaces and CustomResourceDefinitions.")
            @NeverBlank
            @Nullable
            Boolean keepData)
            implements Delivery {

        public boolean waitsForWorkloads() {
            return Boolean.TRUE.equals(waitForWorkloads);
        }

        public List<Wait> allWaits() {
            return requireNonNullElse(waits, List.of());
        }
    }

    record Wait(
            @Help("Such as deployment/web.") @Argument String resource,
            @Argument String namespace,
            @Argument String condition,
            @Between(min = 1) int timeoutSeconds) {}

    @Tag(field = "mode", value = "external")
    record External(
            @Help("Argo CD, if its success is to be recorded as a Receipt.") @Nullable
            Observer observer) implements Delivery {}

    sealed interface Observer {
        String application();

        String applicationNamespace();

        int timeoutSeconds();

        Observer watching(String application);
    }

    @Tag(field = "type", value = "argocd")
    @Tag(field = "access", value = "api")
    record ThroughApi(
            @Argument String application,
            @Argument String applicationNamespace,
            @Argument String argocdContext,
            @Default("600") @Between(min = 1) int timeoutSeconds)
            implements Observer {
        @Override
        public Observer watching(String other) {
            return new ThroughApi(other, applicationNamespace, argocdContext, timeoutSeconds);
        }
    }

    @Tag(field = "type", value = "argocd")
    @Tag(field = "access", value = "kubernetes")
    record ThroughKubernetes(
            @Argument String application,
            @Argument String applicationNamespace,
            @Argument String kubeContext,
            @Default("600") @Between(min = 1) int timeoutSeconds)
            implements Observer {
        @Override
        public Observer watching(String other) {
            return new ThroughKubernetes(other, applicationNamespace, kubeContext, timeoutSeconds);
        }
    }
}
