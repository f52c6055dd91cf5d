package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.outside.process.Program;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds that a cluster serves: in which version, and whether their objects have a namespace. */
final class ServedKinds {
    /** The last three columns of a row. The one before them may be blank. */
    private static final Pattern ROW = Pattern.compile("(?m) (\\S+) +(true|false) +(\\S+) *$");

    private record Served(String apiVersion, boolean namespaced) {}

    private final Kubectl kubectl;
    private final Program.Result listing;
    private final Map<List<String>, Served> byGroupAndKind = new HashMap<>();

    /** A listing with gaps is taken: one broken aggregated API, often the metrics server, must not stop every Unit. */
    ServedKinds(EffectContext effect, Kubectl kubectl) {
        this.kubectl = kubectl;
        listing = effect.run(kubectl.command("api-resources", "--no-headers").quietly());
        ROW.matcher(listing.text())
                .results()
                .forEach(row -> byGroupAndKind.put(
                        key(Identity.of(row.group(1), row.group(3), "", "")),
                        new Served(row.group(1), row.group(2).equals("true"))));
        if (byGroupAndKind.isEmpty()) {
            throw kubectl.failure(listing, "reach the cluster", kubectl.checkAccess());
        }
    }

    /** Where an object is in the cluster. A kind that is not served yet may be among the given definitions. */
    Identity place(Identity written, String defaultNamespace, List<ApiObject> definitions) {
        boolean namespaced = served(written)
                .map(Served::namespaced)
                .orElseGet(() -> definitions.stream()
                        .noneMatch(definition -> definition.defines(written)
                                && definition.text("/spec/scope").equals("Cluster")));
        String namespace = written.namespace().isEmpty() ? defaultNamespace : written.namespace();
        return new Identity(written.group(), written.kind(), namespaced ? namespace : "", written.name());
    }

    /** Those of the objects that exist. They are asked for in a version that is served now, whichever made them. */
    List<ApiObject> live(Collection<Identity> objects) {
        return kubectl.live(objects.stream()
                .flatMap(object -> served(object).map(kind -> ApiObject.named(kind.apiVersion, object)).stream())
                .toList());
    }

    private Optional<Served> served(Identity object) {
        Served served = byGroupAndKind.get(key(object));
        if (served == null && listing.exitCode() != 0 && isLeftOut(object.group())) {
            throw kubectl.failure(
                    listing, "find out whether " + object + " can exist", "Repair the API service of its group.");
        }
        return Optional.ofNullable(served);
    }

    /** The core group has no name to look for, but it is listed whole or not at all. */
    private boolean isLeftOut(String group) {
        return group.isEmpty() ? !byGroupAndKind.containsKey(List.of("", "Namespace")) : names(listing.errors(), group);
    }

    /** Whether kubectl's errors name a version of this very group, and not only of one that ends in the same way. */
    static boolean names(String errors, String group) {
        return Pattern.compile("(?<![\\w.-])" + Pattern.quote(group) + "/")
                .matcher(errors)
                .find();
    }

    private static List<String> key(Identity object) {
        return List.of(object.group(), object.kind());
    }
}
