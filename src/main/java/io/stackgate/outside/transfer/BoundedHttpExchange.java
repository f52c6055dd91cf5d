package io.stackgate.outside.transfer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Sends a request and takes in its reply. It follows no redirect. */
public final class BoundedHttpExchange {
    private static final HttpClient CLIENT = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(20))
            .build();

    private BoundedHttpExchange() {}

    /**
     * Waits for the whole reply. The client's own timeout ends with the headers, and its streams ignore interrupts.
     *
     * @param sink where the body goes, by the reply's status
     * @param limit how many bytes of the body to take
     * @return a reply whose body says whether all of it was taken
     * @throws UncheckedIOException if the sink has failed, which is not the other side's doing
     */
    public static HttpResponse<Boolean> send(
            HttpRequest request, IntFunction<OutputStream> sink, long limit, Duration timeout) throws IOException {
        Future<HttpResponse<Boolean>> reply =
                CLIENT.sendAsync(request, head -> new Body(sink.apply(head.statusCode()), room(head, limit)));
        try {
            return reply.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            throw new IOException("no whole reply within " + timeout.toSeconds() + " s", e);
        } catch (ExecutionException e) {
            Throwable cause = requireNonNullElse(e.getCause(), e);
            if (cause instanceof UncheckedIOException ofTheSink) {
                throw ofTheSink;
            }
            throw new IOException(requireNonNullElse(cause.getMessage(), "no connection could be made"), cause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the request was stopped", e);
        } finally {
            reply.cancel(true);
        }
    }

    /** Of a body that is declared too large, nothing is taken. */
    private static long room(HttpResponse.ResponseInfo head, long limit) {
        return head.headers().firstValueAsLong("Content-Length").orElse(0) > limit ? 0 : limit;
    }

    private static final class Body implements HttpResponse.BodySubscriber<Boolean> {
        private final CompletableFuture<Boolean> whole = new CompletableFuture<>();
        private final WritableByteChannel sink;
        private long room;
        private Flow.@Nullable Subscription subscription;

        Body(OutputStream sink, long limit) {
            this.sink = Channels.newChannel(sink);
            this.room = limit;
        }

        @Override
        public CompletionStage<Boolean> getBody() {
            return whole;
        }

        @Override
        public void onSubscribe(Flow.Subscription started) {
            subscription = started;
            started.request(1);
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            Flow.Subscription source = requireNonNull(subscription);
            try {
                for (ByteBuffer buffer : buffers) {
                    room -= buffer.remaining();
                    if (room < 0) {
                        whole.complete(false);
                        source.cancel();
                        return;
                    }
                    sink.write(buffer);
                }
                source.request(1);
            } catch (IOException e) {
                whole.completeExceptionally(new UncheckedIOException(e));
                source.cancel();
            }
        }

        @Override
        public void onError(Throwable failure) {
            whole.completeExceptionally(failure);
        }

        @Override
        public void onComplete() {
            whole.complete(true);
        }
    }
}
