package io.stackgate.kinds.effect;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.oci.Registry;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the operator lets the drivers of one environment reach.
 *
 * @param settings the prefix of the environment's settings, for messages
 * @param variables all that a program gets, and all that a library may take credentials and endpoints from
 * @param ownVariables the names of those that were given to this very driver
 * @param deletesObjects whether the Policy lets direct delivery delete what it has applied
 */
public record DriverAccess(
        String settings,
        Set<String> kubeContexts,
        Set<String> argocdContexts,
        Map<String, String> variables,
        Set<String> ownVariables,
        List<Registry> registries,
        boolean deletesObjects) {

    public void requireKubeContext(String context) {
        require(kubeContexts, context, "kube-contexts");
    }

    public void requireArgocdContext(String context) {
        require(argocdContexts, context, "argocd-contexts");
    }

    private void require(Set<String> allowed, String context, String setting) {
        if (!allowed.contains(context)) {
            throw new Problem(
                    ErrorCode.FORBIDDEN,
                    "The context %s may not be used in this environment. Name one of its own, or have an admin add it to %s.%s."
                            .formatted(Wording.quote(context), settings, setting));
        }
    }

    @Override
    public String toString() {
        return "DriverAccess[" + settings + "]";
    }
}
