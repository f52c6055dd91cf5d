package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.kubernetes.Delivery;
import io.stackgate.outside.process.Program;
import java.util.List;

/** Reads one Argo CD Application. It never asks for a sync, nor for a refresh. */
record ApplicationReader(EffectContext effect, Delivery.Observer observer) {
    /** What a look found. */
    sealed interface Sighting {}

    record Found(ApiObject application) implements Sighting {}

    record Absent() implements Sighting {}

    /** Argo CD's API gives one answer for an Application that is not there and one that the caller may not see. */
    record AbsentOrHidden() implements Sighting {}

    Sighting read() {
        return observer instanceof Delivery.ThroughApi api
                ? throughApi(api)
                : throughKubernetes((Delivery.ThroughKubernetes) observer);
    }

    private Sighting throughKubernetes(Delivery.ThroughKubernetes access) {
        Kubectl kubectl = new Kubectl(effect, access.kubeContext());
        Command get = kubectl.get(access.applicationNamespace(), "applications.argoproj.io", access.application());
        String action = "read the Application " + Wording.quote(access.application());
        return sighting(kubectl.objects(get, action, kubectl.checkAccess()));
    }

    private Sighting throughApi(Delivery.ThroughApi access) {
        effect.reach().requireArgocdContext(access.argocdContext());
        Command argocd = Command.of("argocd", "--argocd-context=" + access.argocdContext())
                .quietly();
        Command get = argocd.with("app", "get", "--app-namespace=" + access.applicationNamespace(), "--output=json");
        Program.Result result = effect.run(get.with("--", access.application()));
        if (result.exitCode() == 0 && !result.text().isEmpty()) {
            return sighting(ApiObject.parse(result.text()));
        }
        if (result.errors().contains("code = NotFound")) {
            return new Absent();
        }
        if (result.errors().contains("code = PermissionDenied")) {
            boolean seesAll = effect.run(argocd.with("account", "can-i", "get", "applications", "*/*"))
                    .text()
                    .equals("yes");
            return seesAll ? new Absent() : new AbsentOrHidden();
        }
        throw new Problem(
                ErrorCode.PROGRAM_FAILED,
                "argocd could not read the Application %s in the context %s: %s. Check the context and its token in the file that ARGOCD_CONFIG_DIR of %s.variables leads to."
                        .formatted(
                                Wording.quote(access.application()),
                                Wording.quote(access.argocdContext()),
                                Kubectl.complaint(effect, result),
                                effect.reach().settings()));
    }

    private static Sighting sighting(List<ApiObject> printed) {
        return printed.isEmpty() ? new Absent() : new Found(printed.get(0));
    }
}
