package io.stackgate.base.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Supplier;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A named sequence of bytes that holds documents: a file of a repository, an upload, or a request's body. */
public final class SourceFile {
    private final String name;
    private final byte[] bytes;

    public SourceFile(String name, byte[] bytes) {
        this.name = name;
        this.bytes = bytes;
    }

    public static SourceFile of(String name, String text) {
        return new SourceFile(name, text.getBytes(UTF_8));
    }

    public String name() {
        return name;
    }

    public byte[] bytes() {
        return bytes;
    }

    public String text() {
        return decode().text;
    }

    private record Decoded(String text, Charset charset) {
        int bytesBetween(int from, int to) {
            return text.substring(from, to).getBytes(charset).length;
        }
    }

    private Decoded decode() {
        UnicodeReader reader = new UnicodeReader(new ByteArrayInputStream(bytes));
        StringWriter text = new StringWriter(bytes.length);
        try {
            reader.transferTo(text);
            return new Decoded(text.toString(), Charset.forName(reader.getEncoding()));
        } catch (IOException e) {
            Charset charset = Charset.forName(reader.getEncoding());
            String lenient = new String(bytes, charset);
            throw Position.in(lenient, lenient.indexOf('\uFFFD'))
                    .problem(
                            ErrorCode.UNREADABLE,
                            name,
                            "The text is not valid " + charset + " here. Save the file as UTF-8.");
        }
    }

    /** Every document that is not empty. A JSON list counts as its members. */
    public List<Document> documents(Limits limits) {
        return documents(limits, Dialect.STANDARD);
    }

    public List<Document> documents(Limits limits, Dialect dialect) {
        return documents(limits, dialect, new ValueCount());
    }

    /** The same for one of several files, whose values count together. */
    public List<Document> documents(Limits limits, Dialect dialect, ValueCount count) {
        limits.checkSize(name, bytes.length);
        Decoded decoded = decode();
        List<TreeBuilder.Root> roots = parse(decoded.text, limits, dialect, count, false);
        Positions positions = new Positions(() -> parse(text(), limits, dialect, new ValueCount(), true));
        // From the end, since a byte-order mark is in the bytes and not in the text.
        Deque<Document> documents = new ArrayDeque<>();
        int end = bytes.length;
        int next = decoded.text.length();
        for (int i = roots.size() - 1; i >= 0; i--) {
            int start = i == 0 ? 0 : end - decoded.bytesBetween(roots.get(i).offset(), next);
            documents.push(new Document(this, roots.get(i).tree(), start, end, positions.origin(name, i)));
            end = start;
            next = roots.get(i).offset();
        }
        return List.copyOf(documents);
    }

    public Document document(Limits limits) {
        List<Document> documents = documents(limits);
        if (documents.size() != 1) {
            throw Problem.invalid(
                    Fault.in(name, "It must hold exactly one document, but holds " + documents.size() + "."));
        }
        return documents.get(0);
    }

    private List<TreeBuilder.Root> parse(
            String text, Limits limits, Dialect dialect, ValueCount count, boolean withPositions) {
        int before = count.values;
        Supplier<TreeBuilder> builder = () -> {
            count.values = before;
            return new TreeBuilder(name, limits, count, withPositions);
        };
        if (!JsonReader.looksLikeJson(text)) {
            return YamlReader.read(text, builder.get(), dialect);
        }
        try {
            return JsonReader.read(text, builder.get(), dialect);
        } catch (Problem notJson) {
            if (notJson.code() != ErrorCode.UNREADABLE || name.endsWith(".json")) {
                throw notJson;
            }
            // YAML in flow style starts like JSON. If it is neither, JSON was most likely meant.
            try {
                return YamlReader.read(text, builder.get(), dialect);
            } catch (Problem notYaml) {
                throw notYaml.code() == ErrorCode.TOO_LARGE ? notYaml : notJson;
            }
        }
    }
}
