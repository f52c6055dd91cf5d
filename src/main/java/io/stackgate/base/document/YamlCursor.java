package io.stackgate.base.document;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML's scanner from a string. Its own reader copies all that is pending for every kilobyte that it reads,
 * which takes 18 seconds for one line of 8 MiB. Indexes count UTF-16 units.
 */
final class YamlCursor extends StreamReader {
    private static final int[] NO_SNIPPET = new int[0];
    private static final int LONGEST_GAP = 80;

    private final String text;
    private final TreeBuilder builder;
    private int index;
    private int lastEvent;
    private int line;
    private int column;
    private int directives;

    YamlCursor(String text, TreeBuilder builder) {
        super("");
        this.builder = builder;
        this.text = text;
    }

    /** The parser has handed over what it had collected. */
    void eventRead() {
        lastEvent = index;
    }

    @Override
    public Mark getMark() {
        return new Mark("", index, line, column, NO_SNIPPET, 0);
    }

    @Override
    public void forward(int length) {
        for (int i = 0; i < length && index < text.length(); i++) {
            char c = text.charAt(index++);
            if (c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029 || (c == '\r' && peek() != '\n')) {
                line++;
                column = 0;
                // Files that were joined keep their byte-order marks.
                index += peek() == 0xFEFF ? 1 : 0;
                // The parser keeps each of these, and reports none before it has read them all.
                if (text.startsWith("%TAG", index) && ++directives > Limits.DOCUMENTS) {
                    throw new YAMLException("too many directives");
                }
            } else {
                column++;
            }
        }
    }

    @Override
    public int peek() {
        return peek(0);
    }

    @Override
    public int peek(int ahead) {
        int at = index + ahead;
        char c = at < text.length() ? text.charAt(at) : 0;
        return c == '\t' && followsText(at) ? ' ' : c;
    }

    /** Such a tab only separates, which the scanner does not know. A scalar takes its content from the text, and so keeps it. */
    private boolean followsText(int tab) {
        for (int i = tab - 1; i >= Math.max(0, tab - LONGEST_GAP); i--) {
            char c = text.charAt(i);
            if (c != ' ' && c != '\t') {
                return c != '\n' && c != '\r' && (c != '\\' || i < tab - 1);
            }
        }
        return false;
    }

    @Override
    public String prefix(int length) {
        if (index + length - lastEvent > builder.longestString()) {
            throw builder.stringTooLong(Position.in(text, lastEvent));
        }
        return text.substring(index, Math.min(text.length(), index + length));
    }

    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        index += prefix.length();
        column += prefix.length();
        return prefix;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }

    @Override
    public int getColumn() {
        return column;
    }
}
