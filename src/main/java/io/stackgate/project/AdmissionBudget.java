package io.stackgate.project;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.project.settings.LimitSettings;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Bounds the memory that all large requests under way take together. One that is alone is let in whatever its size. */
@Component
public final class AdmissionBudget {
    /** Up to this size nothing is refused. The number of threads bounds what such requests take. */
    public static final int SMALL = 16 << 10;

    /** The budget's parts, in sevenths. They are apart so that one stage of a request cannot keep out its next. */
    public enum Share {
        /** The container reads a form before anyone has signed in. */
        FORMS(1),
        BODIES(2),
        /** Reading and projecting documents, also those that a request only names. */
        SUBMISSIONS(4);

        private final int sevenths;

        Share(int sevenths) {
            this.sevenths = sevenths;
        }
    }

    private final int seventh;
    private final Map<Share, Semaphore> kibibytes = new EnumMap<>(Share.class);

    public AdmissionBudget(LimitSettings limits) {
        seventh = Math.toIntExact(limits.admission().toKilobytes() / 7);
        Stream.of(Share.values()).forEach(share -> kibibytes.put(share, new Semaphore(share.sevenths * seventh, true)));
    }

    /** What one request has of a share. */
    public final class Claim implements AutoCloseable {
        private final Semaphore room;
        private final int all;
        private final Duration patience;
        private long size;
        private int held;

        private Claim(Share share, Duration patience) {
            this.room = requireNonNull(kibibytes.get(share));
            this.all = share.sevenths * seventh;
            this.patience = patience;
        }

        /** Makes room for more bytes of input, which will take that much memory. */
        public void add(long bytes, long memory) {
            size += bytes;
            int more = (int) Math.min(all - held, memory >> 10);
            try {
                if (size <= SMALL || more == 0) {
                    return;
                } else if (room.tryAcquire(more, patience.toMillis(), TimeUnit.MILLISECONDS)) {
                    held += more;
                    return;
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
            throw new Problem(
                    ErrorCode.BUSY, "Too many large requests are under way. Nothing was done; try again shortly.");
        }

        @Override
        public void close() {
            room.release(held);
        }
    }

    /** {@code patience} is how long it waits for room. */
    public Claim open(Share share, Duration patience) {
        return new Claim(share, patience);
    }
}
