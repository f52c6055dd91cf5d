package io.stackgate.cli.commands;

import picocli.CommandLine.Command;

@Command(name = "verify", description = "Looks for drift, and changes nothing.")
public final class VerifyCommand extends RunCommand {
    @Override
    protected void run() {
        follow("verify", null);
    }
}
