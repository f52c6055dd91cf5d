package io.stackgate.base.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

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
        return DecodedText.of(name, bytes).chars();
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
        DecodedText text = DecodedText.of(name, bytes);
        List<TreeBuilder.Root> roots = parse(text, limits, dialect, count, false);
        Positions positions =
                new Positions(() -> parse(DecodedText.of(name, bytes), limits, dialect, new ValueCount(), true));
        List<Document> documents = new ArrayList<>();
        int start = 0;
        for (int i = 0; i < roots.size(); i++) {
            int end = i + 1 < roots.size() ? text.byteOffset(roots.get(i + 1).offset()) : bytes.length;
            documents.add(new Document(this, roots.get(i).tree(), start, end, positions.origin(name, i)));
            start = end;
        }
        return documents;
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
            DecodedText text, Limits limits, Dialect dialect, ValueCount count, boolean withPositions) {
        int before = count.values;
        Supplier<TreeBuilder> builder = () -> {
            count.values = before;
            return new TreeBuilder(name, limits, count, withPositions);
        };
        if (!JsonReader.looksLikeJson(text.chars())) {
            return YamlReader.read(text.chars(), builder.get(), dialect);
        }
        try {
            return JsonReader.read(text.chars(), builder.get(), dialect);
        } catch (Problem notJson) {
            if (notJson.code() != ErrorCode.UNREADABLE || name.endsWith(".json")) {
                throw notJson;
            }
            // YAML in flow style starts like JSON. If it is neither, JSON was most likely meant.
            try {
                return YamlReader.read(text.chars(), builder.get(), dialect);
            } catch (Problem notYaml) {
                throw notYaml.code() == ErrorCode.TOO_LARGE ? notYaml : notJson;
            }
        }
    }
}
