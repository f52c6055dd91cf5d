package io.stackgate.model.app;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import com.google.re2j.PatternSyntaxException;
import com.vdurmont.semver4j.Requirement;
import com.vdurmont.semver4j.Semver;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.problem.Wording;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of a repository's tags an App follows. */
public sealed interface Follow {
    /** The tag that it wants of those that are listed. */
    Optional<String> choose(Supplier<List<String>> tags);

    record ByVersion(
            @Help("A range, such as ^1 or '>=1.2 <2'. The greatest version in it counts.")
            String semver) implements Follow {
        private static final Pattern VERSION =
                Pattern.compile("v?(\\d{1,9})(\\.\\d{1,9})?(\\.\\d{1,9})?(-[0-9A-Za-z.-]+)?");
        private static final Pattern PARTIAL_BOUND =
                Pattern.compile("([<>]=?) *(\\d+)(?:\\.(\\d+))?(?:\\.[xX*])*(?![\\w.])");
        private static final Pattern RANGE = Pattern.compile(
                "(?:[ ,|-]*+(?:[~^=]|[<>]=?)? *+v?[\\dxX*]{1,9}(?:\\.[\\dxX*]{1,9}){0,2}(?:-[0-9A-Za-z.-]++)?)++");

        public ByVersion {
            try {
                if (semver.length() > 200 || !RANGE.matcher(semver.strip()).matches()) {
                    throw new IllegalArgumentException();
                }
                requirement(semver);
            } catch (RuntimeException e) {
                throw new IllegalArgumentException(
                        Wording.quote(semver) + " is no range of versions. Write one such as ^1, ~1.4 or '>=1.2 <2'.",
                        e);
            }
        }

        /** A pre-release counts only if the range names one. Of 1.4 and 1.4.0, the longer is the one that stays put. */
        @Override
        public Optional<String> choose(Supplier<List<String>> tags) {
            Requirement range = requirement(semver);
            boolean withPreReleases = semver.matches(".*\\d-\\w.*");
            return tags.get().stream()
                    .flatMap(tag -> versionOf(tag).map(version -> Map.entry(tag, version)).stream())
                    .filter(tag -> (withPreReleases || tag.getValue().getSuffixTokens().length == 0)
                            && range.isSatisfiedBy(tag.getValue()))
                    .max(Map.Entry.<String, Semver>comparingByValue()
                            .thenComparing(tag -> tag.getKey().length()))
                    .map(Map.Entry::getKey);
        }

        private static Requirement requirement(String range) {
            String plain = range.strip().replace(',', ' ').replaceAll("(?<![\\w.-])v(?=\\d)", "");
            return Requirement.buildNPM(PARTIAL_BOUND.matcher(plain).replaceAll(ByVersion::completed));
        }

        /** The library gets a bound such as {@code <1.10} wrong, and so is given {@code <1.10.0}. */
        private static String completed(MatchResult bound) {
            int past = bound.group(1).equals(">") || bound.group(1).equals("<=") ? 1 : 0;
            String version = bound.group(3) == null
                    ? (Integer.parseInt(bound.group(2)) + past) + ".0"
                    : bound.group(2) + "." + (Integer.parseInt(bound.group(3)) + past);
            return (bound.group(1).startsWith("<") ? "<" : ">=") + version + ".0";
        }

        /** A number alone is a build's, or a major version's moving tag. */
        private static Optional<Semver> versionOf(String tag) {
            Matcher parts = VERSION.matcher(tag);
            return !parts.matches() || parts.group(2) == null
                    ? Optional.empty()
                    : Optional.of(new Semver(
                            parts.group(1)
                                    + parts.group(2)
                                    + requireNonNullElse(parts.group(3), ".0")
                                    + requireNonNullElse(parts.group(4), ""),
                            Semver.SemverType.NPM));
        }
    }

    record ByPattern(
            @Help("A regular expression. The greatest tag that it finds counts, with numbers compared as numbers.")
            String pattern)
            implements Follow {
        private static final Pattern NUMBER = Pattern.compile("\\d+");
        private static final int LONGEST_TAG = 128;

        public ByPattern {
            try {
                com.google.re2j.Pattern.compile(pattern);
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException(
                        Wording.quote(pattern) + " is no regular expression: " + e.getDescription() + ". Correct it.",
                        e);
            }
        }

        @Override
        public Optional<String> choose(Supplier<List<String>> tags) {
            com.google.re2j.Pattern compiled = com.google.re2j.Pattern.compile(pattern);
            // Signatures and attestations are stored under tags that are made from a digest.
            return tags.get().stream()
                    .filter(tag -> !tag.startsWith("sha256-")
                            && tag.length() <= LONGEST_TAG
                            && compiled.matcher(tag).find())
                    .max(comparing(tag -> NUMBER.matcher(tag)
                            .replaceAll(number ->
                                    "0".repeat(LONGEST_TAG - number.group().length()) + number.group())));
        }
    }

    record ByTag(
            @Help("A tag that is moved, such as main. Each new digest counts.")
            @Matches(regex = AppRelease.TAG, description = "a tag")
            String tag)
            implements Follow {
        @Override
        public Optional<String> choose(Supplier<List<String>> tags) {
            return Optional.of(tag);
        }
    }
}
