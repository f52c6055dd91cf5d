package io.stackgate.model.diff;

import static java.util.stream.Collectors.joining;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.algorithm.DiffAlgorithmListener;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import com.github.difflib.patch.Patch;
import io.stackgate.base.problem.Wording;
import java.util.List;
import java.util.concurrent.CancellationException;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;
import tools.jackson.dataformat.yaml.YAMLWriteFeature;

/** Unified diffs of text, and of trees shown as YAML. */
final class Unified {
    private static final int CONTEXT = 3;

    /** Finding the shortest diff takes time in the square of its length. Past this, all is shown as replaced. */
    private static final int MOST_EDITS = 3000;

    private static final YAMLMapper READABLE = YAMLMapper.builder()
            .enable(
                    YAMLWriteFeature.MINIMIZE_QUOTES,
                    YAMLWriteFeature.ALWAYS_QUOTE_NUMBERS_AS_STRINGS,
                    YAMLWriteFeature.LITERAL_BLOCK_STYLE)
            .disable(YAMLWriteFeature.WRITE_DOC_START_MARKER, YAMLWriteFeature.SPLIT_LINES)
            .build();

    private Unified() {}

    static String of(String title, JsonNode before, JsonNode after) {
        return of(title, yaml(before), yaml(after));
    }

    static String of(String title, String before, String after) {
        List<String> was = before.lines().toList();
        List<String> is = after.lines().toList();
        if (was.equals(is)) {
            was = withEndings(before);
            is = withEndings(after);
        }
        String name = Wording.oneLine(title);
        return UnifiedDiffUtils.generateUnifiedDiff("a/" + name, "b/" + name, was, patch(was, is), CONTEXT).stream()
                .map(line -> line + "\n")
                .collect(joining());
    }

    /** Where nothing else differs, the ends of the lines have to show. */
    private static List<String> withEndings(String text) {
        return text.replace("\r", "␍").replace("\n", "␊\n").lines().toList();
    }

    private static String yaml(JsonNode tree) {
        return tree.isMissingNode() ? "" : READABLE.writeValueAsString(tree);
    }

    private static Patch<String> patch(List<String> was, List<String> is) {
        try {
            return DiffUtils.diff(was, is, new Budget());
        } catch (CancellationException tooDifferent) {
            Patch<String> replacement = new Patch<>();
            replacement.addDelta(new ChangeDelta<>(new Chunk<>(0, was), new Chunk<>(0, is)));
            return replacement;
        }
    }

    private static final class Budget implements DiffAlgorithmListener {
        @Override
        public void diffStart() {}

        @Override
        public void diffStep(int edits, int most) {
            if (edits > MOST_EDITS) {
                throw new CancellationException();
            }
        }

        @Override
        public void diffEnd() {}
    }
}
