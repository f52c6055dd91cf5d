package io.stackgate.cli.commands;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.FlagNames;
import io.stackgate.cli.shell.Shell;
import io.stackgate.model.resource.TimeSpan;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** How long a command waits. */
final class Patience {
    private static final int FAILURES_BORNE = 30;

    @Option(
            names = "--timeout",
            converter = Length.class,
            paramLabel = "<time>",
            description = "How long to wait, such as 90s or 1h. Default: 30m.")
    private Duration limit = Duration.ofMinutes(30);

    private final long start = System.nanoTime();

    static final class Length implements CommandLine.ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return new Faults()
                    .attempt(() -> Binder.read(Nodes.string(text), TimeSpan.class, Origin.file("--timeout"))
                            .length())
                    .orElseThrow(
                            () -> new CommandLine.TypeConversionException("Give a number with its unit, such as 90s."));
        }
    }

    /** Asks until there is no reason left to wait. A service that restarts meanwhile is borne with. */
    void until(Shell shell, Supplier<Optional<String>> whyWait) {
        String said = "";
        for (int asked = 0, failures = 0; ; asked++) {
            Optional<String> reason;
            try {
                reason = whyWait.get().map(FlagNames::in);
                failures = 0;
            } catch (Exit failure) {
                if (failure.code() != Exit.UNAVAILABLE || ++failures > FAILURES_BORNE || asked == 0) {
                    throw failure;
                }
                reason = Optional.ofNullable(failure.getMessage());
            }
            if (reason.isEmpty()) {
                return;
            } else if (System.nanoTime() - start > limit.toNanos()) {
                throw new Exit(Exit.TIMED_OUT, "The time is up. " + reason.get());
            } else if (!reason.get().equals(said)) {
                said = reason.get();
                shell.progress(said);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(125L << Math.min(asked, 4)));
        }
    }
}
