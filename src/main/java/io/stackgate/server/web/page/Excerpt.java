package io.stackgate.server.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import io.stackgate.query.ListedDocument;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/**
 * The start of a file, for a numbered listing.
 *
 * @param raw where all of it is, as text
 * @param cut whether there is more
 */
public record Excerpt(String path, List<Line> lines, boolean cut, String raw) {
    private static final int MOST_BYTES = 32 << 10;
    private static final int MOST_LINES = 400;
    private static final Pattern KEY = Pattern.compile("[ -]*+[\\w$./\"-]++:(?= |$)");

    /** A line of YAML, parted after its key. */
    record Line(String key, String rest) {
        static Line of(String text) {
            Matcher key = KEY.matcher(text);
            int end = key.lookingAt() ? key.end() : 0;
            return new Line(text.substring(0, end), text.substring(end));
        }
    }

    public static Excerpt of(Tree tree, Entry file, String raw) {
        try (InputStream in = tree.open(file)) {
            List<String> lines =
                    new String(in.readNBytes(MOST_BYTES), UTF_8).lines().toList();
            return new Excerpt(
                    file.path(),
                    lines.stream().limit(MOST_LINES).map(Line::of).toList(),
                    lines.size() > MOST_LINES || in.read() >= 0,
                    raw);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Values that may end up in a Secret are shown only to someone who asks for them. */
    public static Excerpt of(ListedDocument listed, PageContext page) {
        String raw =
                page.atSameRevisions(page.links().below("raw/" + listed.id().selector()));
        boolean sensitive = page.project()
                .catalog()
                .secretValuesIn(listed.document())
                .anyMatch(values -> values.isValueNode() || !values.isEmpty());
        return sensitive ? closed(listed.file(), raw) : of(listed.tree(), listed.file(), raw);
    }

    /** A file that is only named. */
    public static Excerpt closed(Entry file, String raw) {
        return new Excerpt(file.path(), List.of(), true, raw);
    }

    /** Always as plain text, since the bytes are whatever someone has committed. */
    public static ResponseEntity<byte[]> whole(byte[] bytes) {
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                .body(bytes);
    }
}
