package io.stackgate.cli.commands;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Wording;
import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.SavedLogin;
import io.stackgate.cli.shell.ShellCommand;
import java.io.Console;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "login",
        description = "Saves the service's address and a token, which is asked for or read from standard input.")
public final class LoginCommand extends ShellCommand {
    @Parameters(paramLabel = "<url>")
    private String url = "";

    @Option(names = "--project", paramLabel = "<name>", description = "The project that commands are about.")
    private String project = "";

    @Override
    protected void run() throws IOException {
        Console console = shell().terminal() ? System.console() : null;
        String token = console != null
                ? new String(requireNonNullElse(console.readPassword("Token: "), new char[0])).strip()
                : shell().ask("");
        Connection connection = new Connection(shell(), url, () -> token, Optional.empty());
        List<String> projects = connection.projects();
        if (!project.isEmpty() && !projects.contains(project)) {
            throw new Exit(
                    Exit.REFUSED,
                    "This token sees no project " + Wording.quote(project) + ". " + Wording.choices(project, projects));
        }
        new SavedLogin(connection.url(), token, project).write(shell());
        shell().print("Logged in to " + connection.url() + ". The token is in " + SavedLogin.fileIn(shell()) + ".");
    }
}
