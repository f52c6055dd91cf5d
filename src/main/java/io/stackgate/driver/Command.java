package io.stackgate.driver;

import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A call of an outside program.
 *
 * @param directory by default the workspace
 * @param variables beyond the environment's own
 * @param quiet whether to keep its standard output out of the log, because it is data or may hold secrets
 */
public record Command(
        String program,
        List<String> arguments,
        @Nullable Path directory,
        Map<String, String> variables,
        boolean quiet) {

    public static Command of(String program, String... arguments) {
        return new Command(program, List.of(arguments), null, Map.of(), false);
    }

    public Command with(Collection<String> more) {
        return new Command(
                program, Stream.concat(arguments.stream(), more.stream()).toList(), directory, variables, quiet);
    }

    public Command with(String... more) {
        return with(List.of(more));
    }

    public Command in(Path folder) {
        return new Command(program, arguments, folder, variables, quiet);
    }

    public Command withVariables(Map<String, String> more) {
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(more);
        return new Command(program, arguments, directory, all, quiet);
    }

    public Command quietly() {
        return new Command(program, arguments, directory, variables, true);
    }
}
