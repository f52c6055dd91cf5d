package io.stackgate.cli.commands;

import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Request;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "promote",
        description = "For Apps the same as deploy. With --from-environment it promotes templates and Stacks.")
public final class PromoteCommand extends DeployCommand {
    @Option(
            names = {"--from-environment", "--from"},
            paramLabel = "<env>",
            description = "The environment to promote from.")
    private @Nullable String from;

    @Mixin
    private DocumentOptions documents = new DocumentOptions();

    @Option(
            names = "--specification-revision",
            paramLabel = "<commit>",
            description = "Where the files are read. Default: the default branch's head.")
    private @Nullable String specification;

    @Option(
            names = "--source-desired-revision",
            paramLabel = "<commit>",
            description = "An earlier state of the source.")
    private @Nullable String sourceDesired;

    @Override
    Request request() {
        if (from == null
                && documents.isEmpty()
                && specification == null
                && sourceDesired == null
                && documents.partition() == null) {
            return super.request();
        } else if (from == null || !apps.isEmpty()) {
            throw new Exit(
                    Exit.USAGE,
                    "Name either Apps, which come from the target's own sources, or --from-environment with --file.");
        }
        // Sending HEAD unasked would lift the service's refusal of files that are newer than what was tested.
        if (specification == null
                && shell().git("rev-list", "--max-count=1", "origin/HEAD..HEAD")
                        .filter(commits -> !commits.isBlank())
                        .isPresent()) {
            throw new Exit(
                    Exit.USAGE,
                    "This checkout has commits that the default branch lacks. Say where the files are read: --specification-revision HEAD, or the default branch's name.");
        }
        return documents
                .named(Request.post("environments/%s/promote", environment), shell())
                .with("from", from)
                .with("specificationRevision", shell().revision(specification))
                .with("sourceDesiredRevision", sourceDesired)
                .with("allowUnproven", allowUnproven);
    }
}
