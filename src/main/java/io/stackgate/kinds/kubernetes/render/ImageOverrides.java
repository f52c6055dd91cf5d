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
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Replaces images in a render, whichever renderer made it. */
final class ImageOverrides {
    private static final Set<String> IMAGE_KEYS = Set.of("image", "imageName");

    /** As in a variable, an option or an embedded manifest. A slash and a version tell it from a host with its port. */
    private static final Pattern IN_A_TEXT = Pattern.compile(
            "(?<![\\w./:@-])\\w[\\w.:-]*+/[\\w./-]++(?=[:@])(?::\\w[\\w.-]*+)?+(?:@sha256:\\w++)?+(?![/:@])");

    private static final String REPOSITORY = "[\\w][\\w.:/-]*";

    private record Replacement(
            @Matches(regex = "(?!.*:[^/]*$)" + REPOSITORY, description = "an image's repository, without a tag")
            String name,

            @Nullable @Matches(regex = REPOSITORY + "(?:@sha256:[0-9a-f]{64})?", description = "an image")
            String newName,

            @Nullable @Matches(regex = "\\w[\\w.-]{0,127}", description = "a tag")
            String newTag,

            @Nullable Digest digest) {

        boolean setsVersion() {
            return newTag != null || digest != null || (newName != null && newName.matches(".*[:@][^/]*"));
        }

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

    /** What an earlier list has left with these in its place, if that is what these would give from the start. */
    Optional<Render> update(Render render, ImageOverrides earlier) {
        Map<String, Replacement> renamed = new HashMap<>();
        for (Replacement old : earlier.overrides) {
            ImageReference name = ImageReference.parse(old.name);
            Replacement now = overrideOf(name).orElse(null);
            if (now == null
                    || !now.setsVersion()
                    || !Objects.equals(repositoryOf(old), repositoryOf(now))
                    || !old.setsVersion()) {
                return Optional.empty();
            }
            renamed.put(old.replace(name).toString(), now);
        }
        return Optional.of(apply(render, renamed));
    }

    private static @Nullable String repositoryOf(Replacement override) {
        return override.newName == null
                ? null
                : ImageReference.parse(override.newName).repository();
    }

    JsonNode applyWhereUsed(JsonNode object) {
        return rewrite(
                "",
                object,
                image -> overrideOf(image).map(found -> found.replace(image)).orElse(image));
    }

    Render applyTo(Render render) {
        return apply(render, Map.of());
    }

    private Render apply(Render render, Map<String, Replacement> renamed) {
        if (overrides.isEmpty()) {
            return render;
        }
        Set<String> seen = new TreeSet<>();
        Set<Replacement> used = new HashSet<>();
        UnaryOperator<ImageReference> replace = image -> {
            seen.add(image.repository());
            Optional<Replacement> override =
                    Optional.ofNullable(renamed.get(image.toString())).or(() -> overrideOf(image));
            override.ifPresent(used::add);
            return override.map(found -> found.replace(image)).orElse(image);
        };
        Render result =
                render.rewriting(object -> Nodes.text(object.path("kind")).matches("Secret|CustomResourceDefinition")
                        ? object
                        : rewrite("", object, replace));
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

    private static JsonNode rewrite(String key, JsonNode node, UnaryOperator<ImageReference> replace) {
        UnaryOperator<String> text = written -> {
            ImageReference image = ImageReference.parse(written);
            ImageReference replaced = replace.apply(image);
            return replaced.equals(image) ? written : replaced.toString();
        };
        if (node.isString()) {
            return Nodes.string(
                    IMAGE_KEYS.contains(key)
                            ? text.apply(node.stringValue())
                            : IN_A_TEXT
                                    .matcher(node.stringValue())
                                    .replaceAll(found -> Matcher.quoteReplacement(text.apply(found.group()))));
        }
        String name = IMAGE_KEYS.contains(key) ? "repository" : "image";
        boolean inParts = node.path(name).isString()
                && node.path("tag").isValueNode()
                && !node.get(name).stringValue().matches(".*[:@][^/]*");
        // A volume names its image as image.reference.
        return Nodes.map(
                inParts ? inParts((ObjectNode) node, name, replace) : node,
                (field, member) -> inParts && field.equals(name)
                        ? member
                        : rewrite(key.equals("image") && field.equals("reference") ? key : field, member, replace));
    }

    /** As custom resources often have it: a repository with a tag beside it. A digest goes after the tag, unless it has a field. */
    private static JsonNode inParts(ObjectNode node, String name, UnaryOperator<ImageReference> replace) {
        String registry = node.path("registry")
                .stringValueOpt()
                .filter(host -> !host.isEmpty())
                .map(host -> host + "/")
                .orElse("");
        String digest = node.path("digest")
                .stringValueOpt()
                .filter(given -> !given.isEmpty())
                .map(given -> "@" + given)
                .orElse("");
        ImageReference image = ImageReference.parse(
                registry + node.get(name).stringValue() + ":" + node.get("tag").asString("") + digest);
        ImageReference replaced = replace.apply(image);
        if (replaced.equals(image)) {
            return node;
        }
        ObjectNode parts = Nodes.object().setAll(node);
        int slash = registry.isEmpty() ? -1 : replaced.repository().indexOf('/');
        parts.put(name, replaced.repository().substring(slash + 1));
        if (!registry.isEmpty()) {
            parts.put(
                    "registry", slash < 0 ? "docker.io" : replaced.repository().substring(0, slash));
        }
        String tag = replaced.tag().isEmpty() ? image.tag() : replaced.tag();
        return node.has("digest")
                ? parts.put("tag", tag).put("digest", replaced.digest())
                : parts.put("tag", replaced.digest().isEmpty() ? tag : tag + "@" + replaced.digest());
    }

    private Optional<Replacement> overrideOf(ImageReference image) {
        return overrides.stream()
                .filter(override -> ImageReference.parse(override.name).isSameRepository(image))
                .findFirst();
    }
}
