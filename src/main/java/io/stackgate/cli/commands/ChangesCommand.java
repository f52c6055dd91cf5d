package io.stackgate.cli.commands;

import io.stackgate.cli.shell.Request;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "changes", description = "Lists the Changes that wait for review.")
public final class ChangesCommand extends ServiceCommand {
    @Option(
            names = {"-e", "--environment"},
            paramLabel = "<env>",
            description = "Only the Changes of this environment.")
    private @Nullable String environment;

    @Option(
            names = "--state",
            split = ",",
            paramLabel = "<state>",
            description = "open, stale, landed, rejected, withdrawn or bypassed. Default: the first two.")
    private List<String> states = List.of("open", "stale");

    @Override
    protected void run() {
        list(Request.get("changes").with("environment", environment).with("state", states));
    }
}
