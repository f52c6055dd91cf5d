package io.stackgate.model.diff;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.manifest.ImageReference;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** Puts what matters most about a change into a few words. */
public final class Highlights {
    private static final Pattern DIGEST = Pattern.compile("(sha256:[0-9a-f]{12})[0-9a-f]{52}");
    private static final int LONGEST_VALUE = 60;

    private Highlights() {}

    /** An image's tag, or else the start of its digest. */
    private static String versionOf(String image) {
        ImageReference reference = ImageReference.parse(image);
        return !reference.tag().isEmpty()
                ? reference.tag()
                : shorten(reference.digest().isEmpty() ? image : reference.digest());
    }

    /** The images and replica counts that change, as in "image 1.4 to 1.5, replicas 2 to 6". */
    static Optional<String> ofFields(Collection<Fields.Change> changes) {
        Set<String> words = new LinkedHashSet<>();
        changes.stream()
                .filter(change -> change.key().equals("image")
                        && change.before().isString()
                        && change.after().isString())
                .forEach(change -> words.add("image "
                        + images(change.before().stringValue(), change.after().stringValue())));
        changes.stream()
                .filter(change -> change.path().equals("spec.replicas"))
                .forEach(change -> words.add(describe(change)));
        return words.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", words));
    }

    static boolean isHighlighted(Fields.Change change) {
        return ofFields(List.of(change)).isPresent();
    }

    static String describe(Fields.Change change) {
        return change.key() + " " + value(change.before()) + " to " + value(change.after());
    }

    static Optional<String> count(long number, String noun, String verb) {
        return number == 0 ? Optional.empty() : Optional.of(Wording.count(number, noun) + " " + verb);
    }

    private static String images(String before, String after) {
        boolean sameRepository = ImageReference.parse(before)
                .repository()
                .equals(ImageReference.parse(after).repository());
        if (sameRepository && !versionOf(before).equals(versionOf(after))) {
            return versionOf(before) + " to " + versionOf(after);
        }
        return shorten(before) + " to " + shorten(after);
    }

    private static String value(JsonNode value) {
        String text =
                value.isMissingNode() ? "unset" : shorten(value.isString() ? value.stringValue() : value.toString());
        return Wording.cut(text, LONGEST_VALUE);
    }

    private static String shorten(String text) {
        return Wording.oneLine(DIGEST.matcher(text).replaceAll("$1"));
    }
}
