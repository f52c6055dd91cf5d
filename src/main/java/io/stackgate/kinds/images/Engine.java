package io.stackgate.kinds.images;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.Registry;
import java.nio.file.Path;
import java.util.List;

/** A program that builds one image, and hands it on. An instance serves one call of the reconciler. */
sealed interface Engine extends AutoCloseable permits Docker, Buildah {

    /**
     * Docker if its daemon answers, and else buildah.
     *
     * @param image the name that the image has on this machine and in local clusters
     */
    static Engine choose(EffectContext effect, String image, String platform) {
        Logins logins = new Logins(effect);
        if (Docker.answers(effect, logins)) {
            return new Docker(effect, logins, image, platform);
        }
        if (effect.has("buildah")) {
            return new Buildah(effect, logins, image, platform);
        }
        throw new Problem(
                ErrorCode.PROGRAM_MISSING,
                "No Docker daemon answers, and buildah is not on PATH. Install one of them, or have an admin set DOCKER_HOST or PATH in "
                        + effect.reach().settings() + ".variables.");
    }

    /** Makes the image. The logins are for its base images. */
    void build(Path dockerfile, Path context, List<Registry> logins);

    /** Takes the image from a registry instead. */
    void pull(Registry registry, PinnedReference image);

    void push(OciRepository repository, String tag);

    void loadIntoKind(String cluster);

    void loadIntoMinikube(String profile);

    @Override
    void close();
}
