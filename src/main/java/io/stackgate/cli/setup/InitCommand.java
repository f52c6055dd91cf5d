package io.stackgate.cli.setup;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.ShellCommand;
import io.stackgate.kinds.UnitKinds;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.model.resource.Name;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.project.controls.AppDeclarations;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.project.settings.ProjectSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "init",
        description =
                "Finds this checkout's services, and writes the Project, the Environments and an App for each. It overwrites nothing.")
public final class InitCommand extends ShellCommand {
    @Option(
            names = "--environments",
            split = ",",
            paramLabel = "<env>",
            description = "In the order of promotion. Default: those that the repository names.")
    private List<String> given = new ArrayList<>();

    @Option(names = "--dry-run", description = "Prints the files, and writes nothing.")
    private boolean dryRun;

    @Override
    protected void run() throws IOException {
        Checkout checkout = Checkout.of(shell());
        FolderSurvey survey = new FolderSurvey(checkout);
        Optional<SourceDeclarations> existing = Optional.of(checkout.files())
                .filter(files -> ProjectDocument.FILES.stream()
                        .anyMatch(name -> files.file(name).isPresent()))
                .map(files -> SourceDeclarations.read(files, new Revision(Revision.NONE), files.cleared()));
        List<String> declared = existing.map(layout -> Dependencies.afterNeeds(
                        layout.environmentNames(),
                        name -> layout.environment(name).allowedSources()))
                .orElse(List.of());
        List<String> environments = !given.isEmpty() ? given : !declared.isEmpty() ? declared : environmentsOf(survey);
        if (!environments.stream().allMatch(name -> name.matches(Name.FORM))
                || Set.copyOf(environments).size() < environments.size()) {
            throw new Exit(Exit.USAGE, "Name each environment once, with " + Name.DESCRIPTION + ".");
        }
        List<List<String>> tiers = given.isEmpty() && declared.isEmpty()
                ? EnvironmentNames.inTiers(environments)
                : environments.stream().map(List::of).toList();
        Map<String, String> passedOver = new TreeMap<>(survey.passedOver());
        List<String> notes = new ArrayList<>(survey.notes());
        Map<String, ObjectNode> files = new LinkedHashMap<>();
        AppDeclarations known = AppDeclarations.in(checkout.files(), ProjectSettings.APPS, UnitKinds.catalog());
        for (ServiceSource service : survey.services()) {
            if (known.names().contains(service.name())) {
                passedOver.put(service.origin(), "the App " + service.name() + " exists");
            } else if (service.usual() == null
                    && service.own().keySet().stream()
                            .noneMatch(own ->
                                    environments.stream().anyMatch(name -> EnvironmentNames.meanTheSame(own, name)))) {
                passedOver.put(service.origin(), "it is for none of the environments");
            } else {
                ObjectNode spec = service.spec(environments);
                gapIn(tiers, spec.get("environments"))
                        .ifPresent(
                                gap -> notes.add(
                                        service.name() + " has nothing for " + gap
                                                + ", so it cannot be proven there. Give it something, or allow the next environment another source."));
                files.put(
                        ProjectSettings.APPS + "/" + service.name() + ".yaml",
                        document(ApiGroups.STACKGATE, "App", service.name(), spec));
            }
        }
        if (!files.isEmpty()) {
            if (existing.isEmpty()) {
                files.put(
                        ProjectDocument.FILES.get(0),
                        document(
                                ApiGroups.CORE,
                                "Project",
                                checkout.name(),
                                Nodes.object().putNull("effectLease")));
            }
            environments.stream()
                    .filter(name -> !declared.contains(name))
                    .forEach(name -> files.put(
                            existing.map(layout -> layout.environmentFolder(name))
                                            .orElse("deployment/environments/" + name)
                                    + "/environment.yaml",
                            environment(name, tiers)));
        }
        for (Map.Entry<String, ObjectNode> file : files.entrySet()) {
            write(checkout.root().resolve(file.getKey()), file.getKey(), YamlWriter.write(file.getValue()));
        }
        passedOver.forEach(
                (path, why) -> shell().print("Passed over " + (path.isEmpty() ? "." : path) + ": " + why + "."));
        notes.forEach(note -> shell().print("Note: " + note));
        if (files.isEmpty() && known.names().isEmpty()) {
            throw new Exit(
                    Exit.REFUSED,
                    "No overlay, chart, folder of manifests or Argo CD Application was found. Run this in the repository that has them.");
        } else if (!files.isEmpty() && !dryRun) {
            String app =
                    RelativePath.lastSegment(files.keySet().iterator().next()).replace(".yaml", "");
            shell().print(nextSteps(checkout.name(), app, tiers));
        }
    }

    private static List<String> environmentsOf(FolderSurvey survey) {
        List<String> named = new ArrayList<>();
        survey.services().stream()
                .flatMap(service -> service.own().keySet().stream())
                .forEach(name -> {
                    if (named.stream().noneMatch(other -> EnvironmentNames.meanTheSame(name, other))) {
                        named.add(name);
                    }
                });
        return EnvironmentNames.completed(named);
    }

    private static Optional<String> gapIn(List<List<String>> tiers, JsonNode places) {
        return places.propertyNames().stream()
                .map(name -> EnvironmentNames.sourcesOf(name, tiers))
                .filter(sources -> !sources.isEmpty() && sources.stream().noneMatch(places::has))
                .map(Wording::list)
                .findFirst();
    }

    /** Argo CD or Flux delivers, so what is rendered is all the evidence that there is until the team adds checks. */
    private static ObjectNode environment(String name, List<List<String>> tiers) {
        List<String> sources = EnvironmentNames.sourcesOf(name, tiers);
        ObjectNode spec = Nodes.object();
        if (tiers.get(tiers.size() - 1).contains(name) || EnvironmentNames.isProduction(name)) {
            spec.put("changeGate", "pullRequest");
        }
        if (!sources.isEmpty()) {
            spec.putObject("promotion").set("allowedSources", Nodes.strings(sources));
        }
        spec.putObject("promotionPolicy").put("minimumEvidence", "materialized");
        return document(ApiGroups.CORE, "Environment", name, spec);
    }

    private static ObjectNode document(String apiVersion, String kind, String name, ObjectNode spec) {
        return Nodes.object()
                .put("apiVersion", apiVersion)
                .put("kind", kind)
                .set("metadata", Nodes.object().put("name", name))
                .set("spec", spec);
    }

    private void write(Path file, String path, String text) throws IOException {
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            shell().print("Left " + path + " as it is.");
        } else if (dryRun) {
            shell().print("--- # " + path + "\n" + text);
        } else {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
            shell().print("Wrote " + path);
        }
    }

    private static String nextSteps(String project, String app, List<List<String>> tiers) {
        Deque<String> way = new ArrayDeque<>();
        for (List<String> next = tiers.get(tiers.size() - 1);
                !next.isEmpty();
                next = EnvironmentNames.sourcesOf(next.get(0), tiers)) {
            way.push(next.get(0));
        }
        return """

                Releases go %s. The last step needs an approval. To change the order, edit allowedSources in each environment.yaml. Next:
                1. Read the files, delete the Apps that you do not want, and run: stackgate validate
                2. Commit and push them to the default branch.
                3. Have the service mirror the repository, with the setting stackgate.projects.%s.remote. Then: stackgate login <its URL>
                4. stackgate release %s
                %s
                5. Point Argo CD or Flux at the folder materialized/<app>/app of the branch gitopsctr/desired/<environment>, with recursion on.
                Until an App has checks, a Release counts as proven as soon as it is rendered. To release images from CI, list them under the App's images.
                """.formatted(
                        tiers.stream().map(Wording::list).collect(joining(" > ")),
                        project,
                        app,
                        way.stream()
                                .map(name -> "   stackgate deploy " + app + " --to " + name)
                                .collect(joining("\n")));
    }
}
