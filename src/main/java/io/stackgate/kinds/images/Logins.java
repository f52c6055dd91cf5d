package io.stackgate.kinds.images;

import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.oci.AuthFile;
import io.stackgate.outside.oci.Registry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Hands registry credentials to an engine by a file in the workspace, since arguments are visible to every user. */
final class Logins {
    private final EffectContext effect;
    private int written;

    Logins(EffectContext effect) {
        this.effect = effect;
    }

    /** Variables under which docker and buildah know these logins, and none of the machine's. */
    Map<String, String> only(List<Registry> registries) {
        registries.forEach(registry -> registry.secrets().forEach(effect::hide));
        Path file = effect.workspace().write("logins/" + written++ + "/config.json", AuthFile.of(registries));
        return Map.of("DOCKER_CONFIG", String.valueOf(file.getParent()), "REGISTRY_AUTH_FILE", file.toString());
    }
}
