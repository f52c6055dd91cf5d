package io.stackgate.driver;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of an outside program.
 *
 * @param directory by default the workspace
 * @param variables beyond the environment's own
 * @param withheld those of the environment's variables that it does not get
 * @param quiet whether to keep its standard output out of the log, because it is data or may hold secrets
 */
public record Command(
        String program,
        List<String> arguments,
        @Nullable Path directory,
        Map<String, String> variables,
        Set<String> withheld,
        boolean quiet) {

    public static Command of(String program, String... arguments) {
        return new Command(program, List.of(arguments), null, Map.of(), Set.of(), false);
    }

    public Command with(Collection<String> more) {
        return new Command(
                program,
                Stream.concat(arguments.stream(), more.stream()).toList(),
                directory,
                variables,
                withheld,
                quiet);
    }

    public Command with(String... more) {
        return with(List.of(more));
    }

    public Command in(Path folder) {
        return new Command(program, arguments, folder, variables, withheld, quiet);
    }

    public Command withVariables(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new Command(program, arguments, directory, all, withheld, quiet);
    }

    public Command withoutVariables(Collection<String> names) {
        return new Command(program, arguments, directory, variables, Set.copyOf(names), quiet);
    }

    public Command quietly() {
        return new Command(program, arguments, directory, variables, withheld, true);
    }
}
