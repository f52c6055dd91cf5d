package io.stackgate.kinds.images;

import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.Registry;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Builds in a Docker daemon, which keeps the image and its cache afterwards. */
record Docker(EffectContext effect, Logins logins, String image, String platform) implements Engine {

    static boolean answers(EffectContext effect, Logins logins) {
        Command probe = Command.of("docker", "version", "--format", "{{.Server.Version}}");
        return effect.has("docker")
                && effect.run(probe.withVariables(logins.only(List.of())).quietly())
                                .exitCode()
                        == 0;
    }

    @Override
    public void build(Path dockerfile, Path context, List<Registry> bases) {
        effect.require(Command.of("docker", "build", "--platform=" + platform, "--file=" + dockerfile, "--tag=" + image)
                .with(context.toString())
                .withVariables(logins.only(bases))
                // Provenance would wrap the image in an index. The classic builder refuses the flag that turns it off.
                .withVariables(Map.of("BUILDX_NO_DEFAULT_ATTESTATIONS", "1")));
    }

    @Override
    public void pull(Registry registry, PinnedReference published) {
        Map<String, String> login = logins.only(List.of(registry));
        effect.require(Command.of("docker", "pull", "--platform=" + platform, published.toString())
                .withVariables(login));
        effect.require(Command.of("docker", "tag", published.toString(), image).withVariables(login));
    }

    @Override
    public void push(OciRepository repository, String tag) {
        String target = repository.name() + ":" + tag;
        Map<String, String> login = logins.only(List.of(repository.registry()));
        effect.require(Command.of("docker", "tag", image, target).withVariables(login));
        effect.require(Command.of("docker", "push", target).withVariables(login));
    }

    @Override
    public void loadIntoKind(String cluster) {
        effect.require(Command.of("kind", "load", "docker-image", image, "--name=" + cluster));
    }

    @Override
    public void loadIntoMinikube(String profile) {
        effect.require(Command.of("minikube", "--profile=" + profile, "image", "load", image, "--daemon"));
    }

    @Override
    public void close() {}
}
