package io.stackgate.outside.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Consumer;

/** Passes a stream through, and hands each line to a listener as soon as it is whole. */
final class Lines extends FilterInputStream {
    private static final int LONGEST = 64 << 10;

    private final Consumer<String> listener;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    Lines(InputStream in, Consumer<String> listener) {
        super(in);
        this.listener = listener;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) {
            if (buffer[i] == '\n') {
                emit();
            } else if (line.size() < LONGEST) {
                line.write(buffer[i]);
            }
        }
        if (count < 0 && line.size() > 0) {
            emit();
        }
        return count;
    }

    private void emit() {
        listener.accept(line.toString(UTF_8));
        line.reset();
    }
}
