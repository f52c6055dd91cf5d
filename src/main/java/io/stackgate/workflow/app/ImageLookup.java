package io.stackgate.workflow.app;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppDocument;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.Follow;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.outside.oci.ImageRepository;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.outside.transfer.SlowDown;
import io.stackgate.project.Project;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Asks registries about an App's images, and leaves one alone for as long as it has asked to be. */
@Component
public final class ImageLookup {
    /** The members of the refusal of an image that its registry does not have, or not yet. */
    public record NotPushed(String image) implements Problem.Members {}

    private record Named(Project project, String name) {}

    private final SteadyClock clock;
    private final Cache<Named, ImageRepository> repositories =
            Caffeine.newBuilder().maximumSize(10_000).executor(Runnable::run).build();
    private final Map<Named, Instant> restingUntil = new ConcurrentHashMap<>();

    ImageLookup(SteadyClock clock) {
        this.clock = clock;
    }

    public static String hostOf(AppDocument.Image image) {
        return ImageRepository.fullName(image.repository()).split("/", 2)[0];
    }

    /** A digest counts over a tag. */
    AppRelease.PinnedImage pin(Project project, App app, AppDocument.Image image, ImageReference wanted) {
        String tag = wanted.tag().isEmpty() && wanted.digest().isEmpty() ? "latest" : wanted.tag();
        String reference = wanted.digest().isEmpty() ? tag : wanted.digest();
        return asking(project, app, image, repository -> {
            if (!tag.matches("|" + AppRelease.TAG) || !wanted.digest().matches("|sha256:[0-9a-f]{64}")) {
                throw Problem.invalid(Wording.quote(wanted.toString())
                        + " is no image. Write it as repository:tag, optionally with @sha256:<digest>.");
            }
            ImageRepository.Described found = repository.describe(reference).orElseThrow(() -> {
                String detail = "The registry has no %s in %s. %s"
                        .formatted(
                                Wording.quote(reference),
                                image.repository(),
                                Wording.nearest(reference, repository.tags())
                                        .map(near -> "Did you mean '" + near + "'?")
                                        .orElse("Push it first."));
                return new Problem(
                        ErrorCode.INVALID, detail, List.of(Fault.of(detail)), new NotPushed(wanted.toString()));
            });
            return new AppRelease.PinnedImage(
                    image.repository(), tag, found.digest(), found.source(), found.revision());
        });
    }

    /** What a followed image is now: with its digest only for a moving tag, since any other that is moved is no new version. */
    public Optional<ImageReference> follow(Project project, App app, AppDocument.Image image) {
        Follow follow = requireNonNull(image.follow());
        return asking(
                project,
                app,
                image,
                repository -> follow.choose(repository::tags)
                        .flatMap(tag -> follow instanceof Follow.ByTag
                                ? repository
                                        .digestOf(tag)
                                        .map(digest -> new ImageReference(image.repository(), tag, digest.value()))
                                : Optional.of(new ImageReference(image.repository(), tag, ""))));
    }

    private <T> T asking(Project project, App app, AppDocument.Image image, Function<ImageRepository, T> question) {
        Named host = new Named(project, hostOf(image));
        Duration left = Duration.between(clock.now(), restingUntil.getOrDefault(host, clock.now()));
        try {
            if (left.toMillis() > 0) {
                throw new Problem(
                        ErrorCode.BUSY,
                        "The registry %s has asked to be left alone for another %d s. Try again then."
                                .formatted(host.name, left.toSeconds() + 1));
            }
            return question.apply(repositories.get(
                    new Named(project, image.repository()),
                    unused -> new ImageRepository(project.settings().registries(), image.repository())));
        } catch (Problem problem) {
            if (problem.members() instanceof SlowDown asked) {
                restingUntil.put(host, clock.now().plusSeconds(asked.retryAfterSeconds()));
            }
            throw problem.placed(app.document(), "/spec/images/" + app.images().indexOf(image) + "/repository");
        }
    }
}
