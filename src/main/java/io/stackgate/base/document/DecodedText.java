package io.stackgate.base.document;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.ErrorCode;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** A file's characters, from whichever Unicode encoding an editor saved it in. */
final class DecodedText {
    private static final List<Charset> MARKED = List.of(
            UTF_8,
            Charset.forName("UTF-32LE"),
            Charset.forName("UTF-32BE"),
            StandardCharsets.UTF_16LE,
            StandardCharsets.UTF_16BE);

    private final String chars;
    private final Charset charset;
    private int charsPassed;
    private int bytesPassed;

    private DecodedText(String chars, Charset charset, int markLength) {
        this.chars = chars;
        this.charset = charset;
        this.bytesPassed = markLength;
    }

    static DecodedText of(String file, byte[] bytes) {
        for (Charset charset : MARKED) {
            byte[] mark = "\uFEFF".getBytes(charset);
            if (bytes.length >= mark.length && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length)) {
                return decode(file, bytes, charset, mark.length);
            }
        }
        // Without a mark, UTF-16 shows in the zero byte of its first character, which is ASCII in any document.
        if (bytes.length >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
            return decode(file, bytes, bytes[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE, 0);
        }
        return decode(file, bytes, UTF_8, 0);
    }

    private static DecodedText decode(String file, byte[] bytes, Charset charset, int from) {
        // The strict decoder only finds the place, and runs only if something may have been replaced.
        String lenient = new String(bytes, from, bytes.length - from, charset);
        if (lenient.indexOf('\uFFFD') < 0) {
            return new DecodedText(lenient, charset, from);
        }
        ByteBuffer in = ByteBuffer.wrap(bytes, from, bytes.length - from);
        CharsetDecoder decoder = charset.newDecoder();
        CharBuffer out = CharBuffer.allocate(4096);
        int decoded = 0;
        CoderResult result;
        do {
            result = decoder.decode(in, out.clear(), true);
            decoded += out.position();
        } while (result.isOverflow());
        if (result.isError()) {
            throw positionOf(lenient, decoded)
                    .problem(
                            ErrorCode.UNREADABLE,
                            file,
                            "The text is not valid " + charset + " here. Save the file as UTF-8.");
        }
        return new DecodedText(lenient, charset, from);
    }

    static Position positionOf(String chars, int offset) {
        int line = 1 + (int) chars.chars().limit(offset).filter(c -> c == '\n').count();
        return new Position(line, offset - chars.lastIndexOf('\n', offset - 1));
    }

    String chars() {
        return chars;
    }

    /** Where a character starts in the file's bytes. Offsets must be asked for in ascending order. */
    int byteOffset(int charOffset) {
        bytesPassed += chars.substring(charsPassed, charOffset).getBytes(charset).length;
        charsPassed = charOffset;
        return bytesPassed;
    }
}
