package io.stackgate.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.cli.commands.ApplyCommand;
import io.stackgate.cli.commands.ApproveCommand;
import io.stackgate.cli.commands.AuditCommand;
import io.stackgate.cli.commands.ChangeActionCommand;
import io.stackgate.cli.commands.ChangesCommand;
import io.stackgate.cli.commands.CheckCommand;
import io.stackgate.cli.commands.ControlCommand;
import io.stackgate.cli.commands.ConvergeCommand;
import io.stackgate.cli.commands.DeleteCommand;
import io.stackgate.cli.commands.DeployCommand;
import io.stackgate.cli.commands.DiffCommand;
import io.stackgate.cli.commands.GetCommand;
import io.stackgate.cli.commands.LoginCommand;
import io.stackgate.cli.commands.PreviewCommand;
import io.stackgate.cli.commands.PromoteCommand;
import io.stackgate.cli.commands.ReleaseCommand;
import io.stackgate.cli.commands.RollbackCommand;
import io.stackgate.cli.commands.StatusCommand;
import io.stackgate.cli.commands.VerifyCommand;
import io.stackgate.cli.setup.InitCommand;
import io.stackgate.cli.setup.ValidateCommand;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Reads a command line, and runs its command. */
@Command(
        name = "stackgate",
        description = "Promotes exactly what was tested. Without a command, it starts the service.",
        mixinStandardHelpOptions = true,
        versionProvider = Cli.Version.class,
        scope = CommandLine.ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpAutoWidth = false,
        usageHelpWidth = 110)
public record Cli(Shell shell) implements Supplier<Shell> {
    private static final List<Class<?>> COMMANDS = List.of(
            InitCommand.class,
            ValidateCommand.class,
            LoginCommand.class,
            StatusCommand.class,
            ReleaseCommand.class,
            DeployCommand.class,
            PromoteCommand.class,
            RollbackCommand.class,
            ChangesCommand.class,
            DiffCommand.class,
            ApproveCommand.class,
            ChangeActionCommand.Reject.class,
            ChangeActionCommand.Withdraw.class,
            ChangeActionCommand.Refresh.class,
            PreviewCommand.class,
            CheckCommand.Group.class,
            ControlCommand.Stop.class,
            ControlCommand.Resume.class,
            AuditCommand.class,
            ApplyCommand.class,
            GetCommand.class,
            DeleteCommand.class,
            ConvergeCommand.class,
            VerifyCommand.class);

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "stackgate " + requireNonNullElse(Cli.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }

    /** Returns the exit code. */
    public static int run(Shell shell, String... given) {
        String[] arguments = withCommandFirst(List.of(given)).toArray(String[]::new);
        return parser(shell, arguments.length == 0 ? "" : arguments[0]).execute(arguments);
    }

    /** As with kubectl, the options that most commands share may stand before the command. */
    private static List<String> withCommandFirst(List<String> given) {
        int lead = 0;
        while (lead < given.size() - 1 && given.get(lead).matches("(?s)(?:--project|--output|-o)(?:=.*)?")) {
            lead += given.get(lead).contains("=") ? 1 : 2;
        }
        List<String> rest = new ArrayList<>(given.subList(lead, given.size()));
        rest.addAll(rest.contains("--") ? rest.indexOf("--") : rest.size(), given.subList(0, lead));
        return rest;
    }

    /** Reading every command's options takes a good part of a second, so where one is named, only that is read. */
    static CommandLine parser(Shell shell, String wanted) {
        CommandLine parser = new CommandLine(new Cli(shell));
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(wanted))
                .toList();
        (named.isEmpty() ? COMMANDS : named).forEach(parser::addSubcommand);
        if (named.isEmpty()) {
            parser.addSubcommand("completion", new AutoComplete.GenerateCompletion())
                    .addSubcommand(new CommandLine.HelpCommand());
            requireNonNull(parser.getSubcommands().get("completion"))
                    .getCommandSpec()
                    .usageMessage()
                    .description("Prints the completion script for bash and zsh: source <(stackgate completion)");
        }
        return parser.setExpandAtFiles(false)
                .setOut(shell.out())
                .setErr(shell.err())
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        shell.terminal() ? CommandLine.Help.Ansi.AUTO : CommandLine.Help.Ansi.OFF))
                .setParameterExceptionHandler((failure, arguments) -> {
                    shell.tell(String.valueOf(failure.getMessage()));
                    CommandLine.UnmatchedArgumentException.printSuggestions(failure, shell.err());
                    shell.tell(
                            "See '" + failure.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                    return Exit.USAGE;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    shell.tell(
                            failure instanceof Problem problem
                                    ? problem.faults().stream()
                                            .map(Fault::toString)
                                            .collect(joining("\n"))
                                    : failure instanceof Exit
                                            ? String.valueOf(failure.getMessage())
                                            : failure.toString());
                    return failure instanceof Exit exit ? exit.code() : Exit.REFUSED;
                });
    }

    @Override
    public Shell get() {
        return shell;
    }
}
