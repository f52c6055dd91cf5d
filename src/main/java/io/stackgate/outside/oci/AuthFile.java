package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.JsonWriter;
import java.util.Collection;
import tools.jackson.databind.node.ObjectNode;

/** The file in which docker and buildah look up credentials. */
public final class AuthFile {
    private AuthFile() {}

    /** It has one login for each host. Of several, the last counts. */
    public static byte[] of(Collection<Registry> registries) {
        ObjectNode file = Nodes.object();
        ObjectNode logins = file.putObject("auths");
        for (Registry registry : registries) {
            String key = registry.isDockerHub() ? "https://index.docker.io/v1/" : registry.host();
            registry.basicCredentials()
                    .filter(unused -> registry.mirror() == null)
                    .ifPresent(encoded -> logins.putObject(key).put("auth", encoded));
        }
        return JsonWriter.canonical(file).getBytes(UTF_8);
    }
}
