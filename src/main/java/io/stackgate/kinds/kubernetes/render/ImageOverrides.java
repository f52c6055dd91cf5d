package io.stackgate.kinds.kubernetes.render;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.model.manifest.ImageReference;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Replaces images in a render, whichever renderer made it. */
final class ImageOverrides {
    private static final Set<String> IMAGE_KEYS = Set.of("image", "imageName");

    /** As an operator is told of an image: in a variable or after an option's =. A tag and a slash tell it from a host and its port. */
    private static final Pattern ELSEWHERE =
            Pattern.compile("(-[\\w.-]+=)?([\\w.:-]+/[\\w./-]+(?::[\\w.-]+)?(?:@sha256:\\w+)?)");

    private static final String REPOSITORY = "[\\w][\\w.:/-]*";

    private record Replacement(
            @Matches(regex = "(?!.*:[^/]*$)" + REPOSITORY, description = "an image's repository, without a tag")
            String name,

            @Nullable @Matches(regex = REPOSITORY + "(?:@sha256:[0-9a-f]{64})?", description = "an image")
            String newName,

            @Nullable @Matches(regex = "\\w[\\w.-]{0,127}", description = "a tag")
            String newTag,

            @Nullable Digest digest) {

        /** A version that is given replaces both the tag and the digest, or the old digest would go on deciding. */
        ImageReference replace(ImageReference image) {
            ImageReference named = ImageReference.parse(requireNonNullElse(newName, image.repository()));
            String tag = requireNonNullElse(newTag, named.tag());
            String pinned = digest != null ? digest.value() : newTag == null ? named.digest() : "";
            return tag.isEmpty() && pinned.isEmpty()
                    ? new ImageReference(named.repository(), image.tag(), image.digest())
                    : new ImageReference(named.repository(), tag, pinned);
        }
    }

    private final List<Replacement> overrides = new ArrayList<>();
    private final Origin origin;

    /** Pointers into the origin start at {@code materialize}. */
    ImageOverrides(Materialize settings, Origin origin) {
        this.origin = origin;
        Faults faults = new Faults();
        List<ObjectNode> written = requireNonNullElse(settings.images(), List.of());
        IntStream.range(0, written.size())
                .forEach(i -> faults.check(() -> {
                    Replacement read = Binder.read(written.get(i), Replacement.class, origin.below("/images/" + i));
                    if (read.newName == null && read.newTag == null && read.digest == null) {
                        throw origin.refuse("/images/" + i, "Say what replaces it: give newName, newTag or digest.");
                    }
                    if (overrideOf(ImageReference.parse(read.name)).isPresent()) {
                        throw origin.refuse(
                                "/images/" + i, Wording.quote(read.name) + " stands twice in images. Remove one.");
                    }
                    overrides.add(read);
                }));
        faults.throwIfAny();
    }

    /** Whether these, applied to what the earlier ones have left, give what they would give from the start. */
    boolean supersede(ImageOverrides earlier) {
        return earlier.overrides.stream()
                .allMatch(old -> old.newName == null
                        && overrideOf(ImageReference.parse(old.name))
                                .filter(now -> now.newName == null)
                                .isPresent());
    }

    Render applyTo(Render render) {
        if (overrides.isEmpty()) {
            return render;
        }
        Set<String> seen = new TreeSet<>();
        Set<Replacement> used = new HashSet<>();
        Render result =
                render.rewriting(object -> Nodes.text(object.path("kind")).matches("Secret|CustomResourceDefinition")
                        ? object
                        : rewrite("", object, seen, used));
        Faults faults = new Faults();
        overrides.stream()
                .filter(override -> !used.contains(override))
                .forEach(override -> faults.add(origin.fault(
                        "/images/" + overrides.indexOf(override) + "/name",
                        "No object uses the image " + Wording.quote(override.name) + ". "
                                + Wording.choices(override.name, seen))));
        faults.throwIfAny();
        return result;
    }

    private JsonNode rewrite(String key, JsonNode node, Set<String> seen, Set<Replacement> used) {
        if (!node.isString()) {
            // A volume names its image as image.reference.
            return Nodes.map(
                    node,
                    (name, member) ->
                            rewrite(key.equals("image") && name.equals("reference") ? key : name, member, seen, used));
        }
        String text = node.stringValue();
        String option = "";
        if (IMAGE_KEYS.contains(key)) {
            seen.add(ImageReference.parse(text).repository());
        } else {
            Matcher named = ELSEWHERE.matcher(text);
            if (!named.matches()
                    || ImageReference.parse(named.group(2)).repository().equals(named.group(2))) {
                return node;
            }
            option = requireNonNullElse(named.group(1), "");
        }
        ImageReference image = ImageReference.parse(text.substring(option.length()));
        Optional<Replacement> override = overrideOf(image);
        override.ifPresent(used::add);
        return override.isEmpty() ? node : Nodes.string(option + override.get().replace(image));
    }

    private Optional<Replacement> overrideOf(ImageReference image) {
        return overrides.stream()
                .filter(override -> ImageReference.parse(override.name).isSameRepository(image))
                .findFirst();
    }
}
