package io.stackgate.server.web.page;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Puts the service's messages, which are written for the API, into the words of pages: a field or a link in the place of
 * a parameter or a route, and a time as people write it. What someone is quoted as saying stays as it is.
 */
public final class PageWords {
    private static final String TIME = "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?Z";
    private static final String NAME = "([\\w/-]+)";
    private static final PageLinks NOWHERE = new PageLinks("", "", "");

    /** A stretch of text, which may be a link. */
    public record Piece(String text, @Nullable String href) {}

    private record Phrase(Pattern pattern, BiFunction<MatchResult, PageLinks, Piece> piece) {}

    private static final List<Phrase> PHRASES = List.of(
            say("(?<=: )('.{0,210}?')(?=[.,]|$)", "%s"),
            say("until " + TIME + " \\((\\w{3} \\d[^)]*)\\)", "until %s"),
            new Phrase(
                    Pattern.compile("\\bat (" + TIME + ")(?=: ')"),
                    (found, at) -> new Piece("on " + time(found.group(1)), null)),
            new Phrase(Pattern.compile("(?<![\\w\"=/-])" + TIME), (found, at) -> new Piece(time(found.group()), null)),
            say(" \\(and (\\d+) more under errors\\)", " (and %s more)"),
            link(
                    "POST resume(?:\\?partition=\\S+)? lifts that",
                    "Resume it on the Controls page",
                    (found, at) -> below(at, "controls")),
            link("when someone resumes it", "when someone resumes it", (found, at) -> below(at, "controls")),
            say("can pass with overrideFreeze=<reason>", "can pass by giving a reason under “Override the freeze”"),
            say(
                    "The head of \\S+ is \\w+, not the expectedRevision '\\w+'\\. Look at",
                    "The environment has changed since the preview, so nothing was written. Look at"),
            link("what has changed(?=, then try again)", "what has changed", (found, at) -> below(at, "history")),
            say(
                    "If that is meant, add allowEmpty=true",
                    "If that is meant, remove each Stack and Unit on its own page"),
            say(
                    "Name files of the repository with file=, or for an apply .*?@file\\)",
                    "Paste some, or choose files that hold some"),
            say(" With curl, send a file as --data-binary @file\\.", ""),
            say("with sourceRevision, such as \\?sourceRevision=main", "under “Source revision”, such as main"),
            say("(?<=differ at |give the commit as )sourceRevision", "the source revision"),
            say("(?<=with )specificationRevision=(<each of these>|\\w+)", "%s under “Specification revision”"),
            say("pass specificationRevision=(\\w+)", "give %s under “Specification revision”"),
            say(
                    "with their specificationRevision and allowUnproven=<reason>",
                    "with their specification revision and a reason for a hotfix"),
            say("For a hotfix, pass allowUnproven=<reason>", "To bring it all the same, give a reason for a hotfix"),
            say("(?:pass|promote with) allowUnproven=<reason>", "give a reason for a hotfix"),
            say("pass regenerate=true", "tick “Replace the values that the chart has generated”"),
            say("rerun (?:or report a|this) check with assumeLive=true", "confirm it for one of its checks"),
            say("deploy with takeOver=true", "tick “Take over the Stack of this name”"),
            say(" with reason=(?=\\.)", ""),
            say("with partition=" + NAME, "with the partition %s"),
            say("(?:with|as) image=(\\S+:<tag>)", "under “Images”, as %s"),
            say(
                    "with added=keep or added=delete, or roll back single Stacks with stack= and direct Units with unit=",
                    "under “What was added since”, or tick only what is to go back"),
            say(
                    "added says what becomes of new roots .*? leave out stack and unit",
                    "“What was added since” counts only when the whole environment goes back. Choose its first answer, or untick the Stacks and Units"),
            say("name only other Stacks and Units with stack= and unit=", "tick only other Stacks and Units"),
            say(
                    "Use added=delete, or name the other Stacks with stack=",
                    "Choose “Delete it”, or tick only the other Stacks"),
            say("with added=keep", "with “Keep it”"),
            say("by naming each with stack=", "by ticking each"),
            say("Use stack=" + NAME, "Tick the Stack %s"),
            link("List them at (\\w+)(?=\\.)", "See those that there are", (found, at) -> below(at, found.group(1))),
            say("Name one with release=", "Choose one on its page"),
            say(
                    "after must be the value from the Link header of the page before",
                    "This list has no such page. Open it from its start"),
            link(
                    "Remove that with DELETE apps/" + NAME,
                    "Remove it on its page",
                    (found, at) -> at.app(found.group(1))),
            link(
                    "Make one with POST apps/([\\w-]+)/releases",
                    "Make one on its page",
                    (found, at) -> at.app(found.group(1))),
            say("Start it again with POST rerun", "Press “Start it again”"),
            link(
                    "on the project's Health page or with POST accept-state",
                    "on the project's Health page",
                    (found, at) -> at.health()),
            link("POST fleets/up brings", "Bringing it up brings", (found, at) -> at.fleets()),
            link("POST fleets/up", "Bring the fleet up", (found, at) -> at.fleets()),
            link("POST fleets/rollout", "A rollout", (found, at) -> at.fleets()),
            link(
                    "POST reproject tells what stops it",
                    "a Converge tells what stops it",
                    (found, at) -> below(at, "runs")),
            // No page does these.
            say(
                    "calls POST recover-state(?: with the unit and a reason)?",
                    "has recovered its state, which only the API can do"),
            say(
                    "with POST reconcile\\?takeOver=true&unit=" + NAME,
                    "by a take-over of %s, which only the API can start"));

    private static final Pattern ANY = Pattern.compile(
            PHRASES.stream().map(phrase -> "(?:" + phrase.pattern + ")").collect(joining("|")));

    private PageWords() {}

    static List<Piece> of(String message, PageLinks at) {
        List<Piece> pieces = new ArrayList<>();
        int done = 0;
        for (Matcher next = ANY.matcher(message); next.find(); done = next.end()) {
            pieces.add(new Piece(message.substring(done, next.start()), null));
            for (Phrase phrase : PHRASES) {
                Matcher found = phrase.pattern
                        .matcher(message)
                        .region(next.start(), message.length())
                        .useTransparentBounds(true);
                if (found.lookingAt()) {
                    pieces.add(phrase.piece.apply(found, at));
                    break;
                }
            }
        }
        pieces.add(new Piece(message.substring(done), null));
        return pieces;
    }

    /** For where there can be no link. */
    static String plain(String message) {
        return of(message, NOWHERE).stream().map(Piece::text).collect(joining());
    }

    /** The words take the pattern's one group, if it has any. */
    private static Phrase say(String pattern, String words) {
        return new Phrase(
                Pattern.compile(pattern),
                (found, at) -> new Piece(found.groupCount() == 0 ? words : words.formatted(found.group(1)), null));
    }

    private static Phrase link(
            String pattern, String words, BiFunction<MatchResult, PageLinks, @Nullable String> href) {
        return new Phrase(
                Pattern.compile(pattern),
                (found, at) -> new Piece(words, at.projectName().isEmpty() ? null : href.apply(found, at)));
    }

    private static @Nullable String below(PageLinks at, String page) {
        return at.environmentName().isEmpty() ? null : at.below(page);
    }

    /** A program's output may hold what only looks like one. */
    private static String time(String text) {
        try {
            return TemplateFormats.EXACT.format(Instant.parse(text));
        } catch (DateTimeParseException noTime) {
            return text;
        }
    }
}
