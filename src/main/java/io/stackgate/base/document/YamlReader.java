package io.stackgate.base.document;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.NullNode;

/** Reads YAML 1.1 with SnakeYAML's parser. Its messages are reworded, since they quote lines that may hold secrets. */
final class YamlReader {
    private static final String CORE_TAG = "tag:yaml.org,2002:";

    /** One that stands where YAML needs a space, as in text copied from a web page. */
    private static final Pattern NO_BREAK_SPACE = Pattern.compile("[ -]*+(?:[\\w./-]++:)?\u00a0");

    private final String text;
    private final TreeBuilder builder;
    private final Dialect dialect;
    private final Map<String, TreeBuilder.Value> anchors = new HashMap<>();
    private final Deque<Optional<String>> openAnchors = new ArrayDeque<>();

    private YamlReader(String text, TreeBuilder builder, Dialect dialect) {
        this.dialect = dialect;
        this.text = text;
        this.builder = builder;
    }

    static List<TreeBuilder.Root> read(String text, TreeBuilder builder, Dialect dialect) {
        return new YamlReader(text, builder, dialect).readAll();
    }

    private List<TreeBuilder.Root> readAll() {
        requirePrintable();
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        try {
            YamlCursor cursor = new YamlCursor(text, builder);
            ParserImpl parser = new ParserImpl(cursor, options);
            for (Event event = parser.getEvent(); !event.is(Event.ID.StreamEnd); event = parser.getEvent()) {
                cursor.eventRead();
                accept(event);
            }
        } catch (MarkedYAMLException e) {
            throw syntaxError(e);
        } catch (YAMLException | IllegalArgumentException e) {
            throw builder.problem(
                    ErrorCode.UNREADABLE,
                    new Position(1, 1),
                    "This is not valid YAML. Check its escapes and directives.");
        }
        return builder.finish();
    }

    private void requirePrintable() {
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            if ((c < ' ' || c > '~') && !StreamReader.isPrintable(c)) {
                throw builder.problem(
                        ErrorCode.UNREADABLE,
                        Position.in(text, i),
                        "YAML does not allow the character U+%04X. %s"
                                .formatted(c, c == 0 ? "Save the file as UTF-8." : "Remove it."));
            }
            i += Character.charCount(c);
        }
    }

    private void accept(Event event) {
        Position at = position(event.getStartMark());
        if (event instanceof NodeEvent && builder.atRoot()) {
            builder.startDocument(event.getStartMark().getIndex());
        }
        if (event instanceof NodeEvent node && builder.expectsKey()) {
            key(node, at);
        } else if (event instanceof ScalarEvent scalar) {
            remember(scalar.getAnchor(), builder.scalar(value(scalar, at), at));
        } else if (event instanceof AliasEvent alias) {
            builder.repeat(anchored(alias, at), at);
        } else if (event instanceof CollectionStartEvent start) {
            if (start.getTag() != null
                    && !Set.of("!", CORE_TAG + "map", CORE_TAG + "seq").contains(start.getTag())) {
                throw unknownTag(at);
            }
            builder.open(start instanceof MappingStartEvent ? Nodes.object() : Nodes.array(), at);
            openAnchors.push(Optional.ofNullable(start.getAnchor()));
        } else if (event instanceof CollectionEndEvent) {
            remember(openAnchors.pop().orElse(null), builder.close());
        } else if (event instanceof DocumentStartEvent) {
            anchors.clear();
        }
    }

    /** A key is always text, whatever it looks like. */
    private void key(NodeEvent event, Position at) {
        if (event instanceof ScalarEvent scalar) {
            String key =
                    scalar.isPlain() && scalar.getTag() == null ? dialect.key(scalar.getValue()) : scalar.getValue();
            builder.key(key, scalar.isPlain() && key.equals("<<"), at);
            if (scalar.getAnchor() != null) {
                remember(
                        scalar.getAnchor(),
                        new TreeBuilder.Value(
                                Nodes.string(scalar.getValue()),
                                scalar.getValue().length(),
                                1,
                                0));
            }
        } else if (event instanceof AliasEvent alias
                && anchored(alias, at).node().isString()) {
            builder.key(anchored(alias, at).node().stringValue(), false, at);
        } else {
            throw builder.problem(
                    ErrorCode.UNREADABLE,
                    at,
                    "A key must be text. If this is a {{ template }}, put it in quotes or render it first.");
        }
    }

    private JsonNode value(ScalarEvent scalar, Position at) {
        String tag = scalar.getTag();
        if (tag == null) {
            return scalar.isPlain() ? dialect.resolve(scalar.getValue()) : Nodes.string(scalar.getValue());
        }
        JsonNode plain = PlainScalars.resolve(scalar.getValue());
        return switch (tag) {
            case "!", CORE_TAG + "str", CORE_TAG + "binary", CORE_TAG + "timestamp" -> Nodes.string(scalar.getValue());
            case CORE_TAG + "null" -> NullNode.getInstance();
            case CORE_TAG + "bool" -> tagged(plain, plain.isBoolean(), at);
            case CORE_TAG + "int" ->
                dialect.integer(tagged(plain, plain.isIntegralNumber(), at).bigIntegerValue());
            case CORE_TAG + "float" ->
                DoubleNode.valueOf(
                        tagged(plain, plain.isNumber(), at).numberValue().doubleValue());
            default -> throw unknownTag(at);
        };
    }

    private JsonNode tagged(JsonNode value, boolean fits, Position at) {
        if (!fits) {
            throw builder.problem(ErrorCode.UNREADABLE, at, "The value does not fit its tag. Remove the tag.");
        }
        return value;
    }

    private Problem unknownTag(Position at) {
        return builder.problem(
                ErrorCode.UNREADABLE,
                at,
                "Custom tags are not supported. If this is text that starts with !, put it in quotes.");
    }

    private void remember(@Nullable String anchor, TreeBuilder.Value value) {
        if (anchor != null) {
            anchors.put(anchor, value);
        }
    }

    private TreeBuilder.Value anchored(AliasEvent alias, Position at) {
        TreeBuilder.Value value = anchors.get(alias.getAnchor());
        if (value == null) {
            throw builder.problem(
                    ErrorCode.UNREADABLE,
                    at,
                    "This alias has no finished anchor before it in its document. If it is text that starts with *, put it in quotes.");
        }
        return value;
    }

    private Problem syntaxError(MarkedYAMLException e) {
        String problem = String.valueOf(e.getProblem());
        // The parser notices a missing colon or quote only further down; the context mark is where it began.
        boolean noticedLate = problem.startsWith("could not find expected") || problem.startsWith("found unexpected");
        Mark mark = noticedLate && e.getContextMark() != null ? e.getContextMark() : e.getProblemMark();
        // Such a line reads as text, so the parser stumbles only over the next one.
        List<String> lines = mark == null
                ? List.of()
                : text.lines().limit(mark.getLine() + 1L).toList();
        for (int i = Math.max(0, lines.size() - 2); i < lines.size(); i++) {
            Matcher found = NO_BREAK_SPACE.matcher(lines.get(i));
            if (found.lookingAt()) {
                return builder.problem(
                        ErrorCode.UNREADABLE,
                        new Position(i + 1, found.end()),
                        "YAML does not take a no-break space (U+00A0) for a space. Replace it with an ordinary one.");
            }
        }
        String message = problem.contains("TAB")
                ? "A tab cannot indent YAML. Use spaces."
                : "This is not valid YAML: " + problem.replaceAll("(?s)(, but found:?|tag handle) (?!'?<).*", "")
                        + ". Check the indentation, and put text with special characters in quotes.";
        return builder.problem(ErrorCode.UNREADABLE, mark == null ? new Position(1, 1) : position(mark), message);
    }

    private static Position position(Mark mark) {
        return new Position(mark.getLine() + 1, mark.getColumn() + 1);
    }
}
