package io.stackgate.workflow.preview;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.diff.DiffPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A preview for people. Whatever users have written stands in a block, where it can mention nobody and format nothing. */
public final class PreviewText {
    private static final Pattern BACKTICKS = Pattern.compile("`+");

    /** Room for a block's fences, and for the line that says what was left out. */
    private static final int RESERVE = 1000;

    /** {@code title} holds no text of users. */
    public record Block(String title, boolean diff, List<String> lines) {}

    private PreviewText() {}

    public static String plain(Preview preview) {
        return preview.headline().strip() + "\n"
                + blocks(preview).stream()
                        .map(block -> "\n" + block.title + "\n" + String.join("\n", block.lines) + "\n")
                        .collect(joining());
    }

    /** At most {@code longest} characters. Diffs come last, and are what is cut first. */
    public static String markdown(Preview preview, int longest, Optional<String> link) {
        StringBuilder text = new StringBuilder("### Stackgate preview of "
                + preview.revision().abbreviated() + "\n\n" + preview.headline().strip() + "\n");
        List<Block> blocks =
                blocks(preview).stream().sorted(comparing(Block::diff)).toList();
        boolean cut = false;
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            int room = (longest - RESERVE - text.length()) / (block.diff ? blocks.size() - i : 2);
            StringBuilder body = new StringBuilder();
            for (String line : block.lines) {
                String shown = BACKTICKS
                        .matcher(Wording.cut(line, 2000))
                        .replaceAll(run -> run.group().length() > 9 ? "`…`" : run.group());
                if (body.length() + shown.length() >= room) {
                    cut = true;
                    break;
                }
                body.append(shown).append('\n');
            }
            if (!body.isEmpty()) {
                String fence = "`"
                        .repeat(Math.max(
                                3,
                                BACKTICKS
                                        .matcher(body)
                                        .results()
                                        .mapToInt(run -> run.group().length() + 1)
                                        .max()
                                        .orElse(0)));
                text.append("\n**")
                        .append(block.title)
                        .append("**\n\n")
                        .append(fence)
                        .append(block.diff ? "diff" : "text")
                        .append('\n')
                        .append(body)
                        .append(fence)
                        .append('\n');
            }
        }
        return text.append(cut ? "\nThis is cut short." : "")
                .append(link.map(url -> "\n[The whole preview](" + url + ")").orElse(""))
                .append('\n')
                .toString();
    }

    /** No line of a block starts with a user's text, since some hosts take a slash there for a command. */
    public static List<Block> blocks(Preview preview) {
        List<Block> blocks = new ArrayList<>(List.of(
                listing("Faults", preview.faults()),
                listing("Loosened controls", preview.loosened()),
                listing("Notes", preview.notes())));
        for (Preview.EnvironmentPreview environment : preview.environments()) {
            DiffPage diff = environment.diff();
            int more = diff.total() - diff.resources().size();
            blocks.add(listing("Faults in " + environment.name(), environment.faults()));
            blocks.add(listing(
                    "Faults in " + environment.name() + " that the default branch has too", environment.knownFaults()));
            blocks.add(listing(
                    "New findings in " + environment.name(),
                    environment.findings().stream().map(Finding::fault).toList()));
            blocks.add(listing(
                    "Changes in " + environment.name(),
                    Stream.of(
                                    diff.summary(),
                                    more > 0 ? List.of("and " + Wording.count(more, "more Unit")) : List.<String>of(),
                                    environment.warnings())
                            .flatMap(List::stream)
                            .toList()));
            blocks.add(new Block(
                    "Diff of " + environment.name(),
                    true,
                    diff.resources().stream()
                            .flatMap(resource -> resource.parts().stream())
                            .filter(part -> !part.folded())
                            .flatMap(part -> part.unified().lines())
                            .map(line -> (line.matches("(?s)[-+@ ].*") ? "" : " ") + Wording.oneLine(line))
                            .toList()));
        }
        blocks.add(listing("Faults that the default branch has too", preview.knownFaults()));
        return blocks.stream().filter(block -> !block.lines.isEmpty()).toList();
    }

    private static Block listing(String title, List<?> items) {
        return new Block(
                title,
                false,
                items.stream()
                        .map(item -> "- " + Wording.oneLine(item.toString()))
                        .toList());
    }
}
