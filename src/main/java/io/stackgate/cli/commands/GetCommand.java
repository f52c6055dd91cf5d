package io.stackgate.cli.commands;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "get",
        description =
                "Lists or shows environments, stacks, stacktemplates, units, receipts, artifacts, promotions, or all.")
public final class GetCommand extends ServiceCommand {
    @Parameters(index = "0", paramLabel = "<kind>")
    private String family = "";

    @Parameters(index = "1", arity = "0..1", paramLabel = "<name>")
    private @Nullable String name;

    @Option(
            names = {"-e", "--environment"},
            paramLabel = "<env>",
            description = "The environment to read.")
    private @Nullable String environment;

    @Option(
            names = {"-A", "--all-environments"},
            description = "Lists those of every environment.")
    private boolean everywhere;

    @Option(names = "--producer", paramLabel = "<unit>", description = "Only the artifacts of this Unit.")
    private @Nullable String producer;

    @Option(names = "--partition", paramLabel = "<name>", description = "Only those of this partition.")
    private @Nullable String partition;

    @Option(names = "--desired-revision", paramLabel = "<commit>", description = "As it was then.")
    private @Nullable String desired;

    @Option(names = "--observed-revision", paramLabel = "<commit>", description = "Reads evidence at this commit.")
    private @Nullable String observed;

    @Override
    protected void run() {
        boolean whole = family.matches("environments?|apps?");
        if (!whole && everywhere == (environment != null)) {
            throw new Exit(Exit.USAGE, "Give either --environment or -A.");
        }
        String place = whole
                ? family.replaceFirst("s?$", "s")
                : Request.get("environments/%s/%s", requireNonNullElse(environment, "-"), family)
                        .target();
        Request request = (name == null
                        ? Request.get(place).with("producer", producer).with("partition", partition)
                        : Request.get(place + "/%s", producer == null ? name : producer + "/" + name))
                .with("desiredRevision", desired)
                .with("observedRevision", observed);
        if (name == null) {
            list(request);
        } else if (output.equals("yaml")) {
            shell().print(api().send(request, "application/yaml").text());
        } else if (output.equals("json")) {
            show(api().json(request), () -> {});
        } else {
            shell().printTable(api().send(request, Connection.TEXT).text());
        }
    }
}
