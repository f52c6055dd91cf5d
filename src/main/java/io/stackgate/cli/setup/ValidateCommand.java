package io.stackgate.cli.setup;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.ShellCommand;
import io.stackgate.kinds.UnitKinds;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppInputs;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.model.state.Catalog;
import io.stackgate.project.controls.AppDeclarations;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.settings.ProjectSettings;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "validate",
        description =
                "Checks the Project, the Environments, the Policies and the Apps of this checkout. It needs no service.")
public final class ValidateCommand extends ShellCommand {
    @Option(names = "--apps-path", paramLabel = "<folder>", description = "Default: deployment/apps.")
    private String appsPath = ProjectSettings.APPS;

    @Override
    protected void run() throws IOException {
        shell().print(validate(Checkout.of(shell()).files()));
    }

    /** Returns the words for files without a fault. */
    public String validate(Tree files) {
        if (ProjectDocument.FILES.stream().noneMatch(name -> files.file(name).isPresent())) {
            throw new Exit(Exit.REFUSED, "gitopsctr.yaml: There is no Project. Run 'stackgate init'.");
        }
        SourceDeclarations declared = SourceDeclarations.read(files, new Revision(Revision.NONE), files.cleared());
        List<String> environments = declared.environmentNames();
        Faults faults = new Faults();
        environments.forEach(name -> faults.check(() -> declared.environment(name).allowedSources().stream()
                .filter(source -> !environments.contains(source))
                .forEach(source -> faults.add(declared.environmentFile(name)
                        .value()
                        .fault(
                                "/spec/promotion/allowedSources",
                                "There is no environment " + Wording.quote(source) + ". "
                                        + Wording.choices(source, environments))))));
        if (!appsPath.equals(ProjectSettings.APPS)
                && files.subtree(RelativePath.normalize(appsPath)).isEmpty()) {
            throw new Exit(
                    Exit.USAGE, appsPath + ": There is no such folder. Give its path from the repository's root.");
        }
        Catalog catalog = UnitKinds.catalog();
        AppDeclarations apps = AppDeclarations.in(files, RelativePath.normalize(appsPath), catalog);
        apps.names()
                .forEach(name -> faults.check(() -> {
                    App app = apps.require(name);
                    app.faultAmong(environments::contains, () -> environments)
                            .ifPresentOrElse(faults::keep, () -> AppInputs.of(app, files, catalog));
                }));
        faults.throwIfAny();
        return Wording.count(environments.size(), "environment") + " and "
                + Wording.count(apps.names().size(), "App")
                + " are valid. Nothing was rendered: once the service mirrors the repository, 'stackgate preview' does that.";
    }
}
