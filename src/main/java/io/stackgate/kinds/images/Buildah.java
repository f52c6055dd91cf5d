package io.stackgate.kinds.images;

import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.Registry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Builds without a daemon, in storage that lies in the workspace and goes with it. */
final class Buildah implements Engine {
    private final EffectContext effect;
    private final Logins logins;
    private final String image;
    private final String platform;
    private final Path folder;
    private String id = "";

    Buildah(EffectContext effect, Logins logins, String image, String platform) {
        this.effect = effect;
        this.logins = logins;
        this.image = image;
        this.platform = platform;
        this.folder = effect.workspace().root();
    }

    @Override
    public void build(Path dockerfile, Path context, List<Registry> bases) {
        // OCI's format would drop HEALTHCHECK, SHELL and ONBUILD, which Docker keeps.
        effect.require(buildah("build", "--format=docker", "--platform=" + platform, "--file=" + dockerfile)
                .with("--tag=" + image, context.toString())
                .withVariables(logins.only(bases)));
        id = "localhost/" + image;
    }

    @Override
    public void pull(Registry registry, PinnedReference published) {
        id = effect.require(reaching(registry, "pull")
                        .with("--quiet", "--platform=" + platform, "docker://" + published)
                        .quietly())
                .text();
    }

    @Override
    public void push(OciRepository repository, String tag) {
        effect.require(reaching(repository.registry(), "push").with(id, "docker://" + repository.name() + ":" + tag));
    }

    @Override
    public void loadIntoKind(String cluster) {
        effect.require(Command.of("kind", "load", "image-archive", archive(), "--name=" + cluster));
    }

    @Override
    public void loadIntoMinikube(String profile) {
        effect.require(Command.of("minikube", "--profile=" + profile, "image", "load", archive()));
    }

    /** Without root, the files of an image belong to subordinate users, and only buildah can remove them. */
    @Override
    public void close() {
        if (!Thread.currentThread().isInterrupted()) {
            effect.run(buildah("rmi", "--all", "--force").quietly());
        }
    }

    private String archive() {
        Path file = folder.resolve("image.tar");
        if (!Files.exists(file)) {
            // This is the name that a cluster looks for when a Pod gives no registry.
            effect.require(buildah("push", id, "docker-archive:" + file + ":docker.io/library/" + image));
        }
        return file.toString();
    }

    private Command reaching(Registry registry, String verb) {
        return buildah(verb, "--tls-verify=" + !registry.isPlainHttp()).withVariables(logins.only(List.of(registry)));
    }

    private Command buildah(String... arguments) {
        // vfs mounts nothing, so it works inside a container, and a build that is stopped leaves no mount behind.
        String driver = effect.reach().variables().getOrDefault("STORAGE_DRIVER", "vfs");
        return Command.of("buildah", "--root=" + folder.resolve("storage"), "--runroot=" + folder.resolve("run"))
                .with("--storage-driver=" + driver)
                .with(arguments);
    }
}
