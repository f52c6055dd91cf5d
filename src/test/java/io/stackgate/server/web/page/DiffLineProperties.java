package io.stackgate.server.web.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class DiffLineProperties {
    @Property
    void markingWordsLosesNothingAndMarksEveryDifference(
            @ForAll @Chars({'a', 'b', '.', ' ', '-'}) @StringLength(max = 8) String before,
            @ForAll @Chars({'a', 'b', '.', ' ', '-'}) @StringLength(max = 8) String after) {
        List<DiffLine> rows = DiffLine.parse(List.of("@@ -1,2 +1,2 @@", " same", "-" + before, "+" + after));

        assertThat(rows)
                .extracting(DiffLine::before, DiffLine::after, row -> row.start() + row.changed() + row.end())
                .containsExactly(
                        tuple("1", "1", "  same"), tuple("2", "", "- " + before), tuple("", "2", "+ " + after));
        assertThat(rows.get(1).start().substring(1))
                .isEqualTo(rows.get(2).start().substring(1));
        assertThat(rows.get(1).end()).isEqualTo(rows.get(2).end());
    }
}
