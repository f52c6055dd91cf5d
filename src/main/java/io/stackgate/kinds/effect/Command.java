package io.stackgate.kinds.effect;

import io.stackgate.outside.process.Program;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of an outside program.
 *
 * @param directory by default the workspace
 * @param variables beyond the environment's own
 * @param withheld those of the environment's variables that it does not get
 * @param quiet whether to keep its standard output out of the log, because it is data or may hold secrets
 * @param screen gives what may be passed on of one line of its errors
 * @param grace how long it may take to end once it has been asked to
 */
public record Command(
        String program,
        List<String> arguments,
        @Nullable Path directory,
        Map<String, String> variables,
        Set<String> withheld,
        boolean quiet,
        UnaryOperator<String> screen,
        Duration grace) {
    /** For a program that has to finish what it is doing, write its state and unlock. */
    public static final Duration TIME_TO_SAVE = Duration.ofMinutes(5);

    public static Command of(String program, String... arguments) {
        return new Command(program, List.of(arguments), null, Map.of(), Set.of(), false, line -> line, Program.GRACE);
    }

    public Command with(Collection<String> more) {
        return new Command(
                program,
                Stream.concat(arguments.stream(), more.stream()).toList(),
                directory,
                variables,
                withheld,
                quiet,
                screen,
                grace);
    }

    public Command with(String... more) {
        return with(List.of(more));
    }

    public Command in(Path folder) {
        return new Command(program, arguments, folder, variables, withheld, quiet, screen, grace);
    }

    public Command withVariables(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new Command(program, arguments, directory, all, withheld, quiet, screen, grace);
    }

    public Command withoutVariables(Collection<String> names) {
        return new Command(program, arguments, directory, variables, Set.copyOf(names), quiet, screen, grace);
    }

    public Command quietly() {
        return new Command(program, arguments, directory, variables, withheld, true, screen, grace);
    }

    public Command screenedBy(UnaryOperator<String> other) {
        return new Command(program, arguments, directory, variables, withheld, quiet, other, grace);
    }

    public Command withTimeToSave() {
        return new Command(program, arguments, directory, variables, withheld, quiet, screen, TIME_TO_SAVE);
    }
}
