package io.stackgate.cli.shell;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** A command, which finds its shell at the root. */
public abstract class ShellCommand implements Callable<Integer> {
    @CommandLine.Spec
    private CommandLine.Model.@Nullable CommandSpec spec;

    protected Shell shell() {
        return requireNonNull(spec)
                .root()
                .commandLine()
                .<Supplier<Shell>>getCommand()
                .get();
    }

    /** It ends badly by throwing an {@link Exit}. */
    protected abstract void run() throws IOException;

    @Override
    public Integer call() throws IOException {
        run();
        return 0;
    }
}
