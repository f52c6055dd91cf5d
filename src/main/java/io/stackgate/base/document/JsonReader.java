package io.stackgate.base.document;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.DoubleNode;
import tools.jackson.databind.node.NullNode;

/** Reads JSON, which YAML 1.1 would get wrong: it allows tabs between values, and {@code 1e5} is a number. */
final class JsonReader {
    /** The builder enforces the limits, with better messages, so the parser's own must not strike first. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNumberLength(Limits.NUMBER_LENGTH)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonReader() {}

    static boolean looksLikeJson(String text) {
        int first =
                text.chars().filter(c -> !Character.isWhitespace(c)).findFirst().orElse(' ');
        return first == '{' || first == '[';
    }

    static List<TreeBuilder.Root> read(String text, TreeBuilder builder, Dialect dialect) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            boolean inList = false;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (builder.atRoot() && token == (inList ? JsonToken.END_ARRAY : JsonToken.START_ARRAY)) {
                    inList = !inList;
                } else {
                    accept(token, parser, builder, dialect);
                }
            }
        } catch (JacksonException e) {
            // Jackson's message quotes the offending text, which may be a secret.
            Position at = e.getLocation() == null ? new Position(1, 1) : position(e.getLocation());
            throw builder.problem(
                    ErrorCode.UNREADABLE,
                    at,
                    "This is not valid JSON. Look here for a missing or extra comma, quote or bracket, or a comment.");
        }
        return builder.finish();
    }

    private static void accept(JsonToken token, JsonParser parser, TreeBuilder builder, Dialect dialect) {
        TokenStreamLocation location = parser.currentTokenLocation();
        Position at = position(location);
        if (builder.atRoot()) {
            builder.startDocument((int) location.getCharOffset());
        }
        switch (token) {
            case START_OBJECT -> builder.open(Nodes.object(), at);
            case START_ARRAY -> builder.open(Nodes.array(), at);
            case END_OBJECT, END_ARRAY -> builder.close();
            case PROPERTY_NAME -> builder.key(parser.currentName(), false, at);
            case VALUE_STRING -> {
                if (parser.getStringLength() > builder.longestString()) {
                    throw builder.stringTooLong(at);
                }
                builder.scalar(Nodes.string(parser.getString()), at);
            }
            case VALUE_NUMBER_INT -> builder.scalar(dialect.integer(parser.getBigIntegerValue()), at);
            case VALUE_NUMBER_FLOAT -> builder.scalar(DoubleNode.valueOf(parser.getDoubleValue()), at);
            case VALUE_TRUE, VALUE_FALSE -> builder.scalar(BooleanNode.valueOf(parser.getBooleanValue()), at);
            default -> builder.scalar(NullNode.getInstance(), at);
        }
    }

    private static Position position(TokenStreamLocation location) {
        return new Position(location.getLineNr(), location.getColumnNr());
    }
}
