package io.stackgate.kinds.terraform;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.kinds.effect.Builds;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.process.Program;
import io.stackgate.outside.process.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A Terraform module, written out with what it refers to and initialised against its backend. */
final class RootModule {

    private static final String CHECKOUT = "source";
    private static final int HAS_CHANGES = 2;

    private final EffectContext effect;
    private final Command terraform;
    private final Path folder;
    private final Path variables;
    private final Path plan;

    RootModule(Terraform.Desired spec, EffectContext effect) {
        this.effect = effect;

        Workspace workspace = effect.workspace();
        Collection<Entry> files = ModuleFiles.of(effect.source(), spec.folder());

        Builds.requireNone(workspace.checkOut(effect.source(), files, CHECKOUT));
        folder = workspace.resolve(RelativePath.join(CHECKOUT, spec.folder()));
        JsonNode values = requireNonNullElse(spec.configuration().variables(), Nodes.object());
        variables = workspace.write(
                "variables.tfvars.json", JsonWriter.canonical(values).getBytes(US_ASCII));
        plan = workspace.resolve("plan");
        terraform = Command.of(effect.has("terraform") || !effect.has("tofu") ? "terraform" : "tofu")
                .in(folder)
                .withTimeToSave()
                .withVariables(Map.of("TF_IN_AUTOMATION", "1", "CHECKPOINT_DISABLE", "1"));
        List<String> backend = spec.backend().properties().stream()
                .map(setting -> "-backend-config=" + setting.getKey() + "="
                        + setting.getValue().asString())
                .toList();
        effect.require(terraform.with("init", "-input=false", "-no-color").with(backend));
    }

    /** Whether the state would lie among the temporary files, and so be gone after this effect. */
    boolean losesState() {
        Path initialised = folder.resolve(effect.reach().variables().getOrDefault("TF_DATA_DIR", ".terraform"))
                .resolve("terraform.tfstate");
        JsonNode backend = Files.isRegularFile(initialised)
                ? JsonMapper.shared().readTree(initialised).path("backend")
                : Nodes.object();
        String type = Nodes.text(backend.path("type"));
        boolean named = !effect.reach()
                .variables()
                .getOrDefault("TF_WORKSPACE", "default")
                .equals("default");
        Path local = folder.resolve(Nodes.text(backend.at(named ? "/config/workspace_dir" : "/config/path")));
        return type.equals("inmem")
                || ((type.isEmpty() || type.equals("local"))
                        && local.normalize().startsWith(effect.workspace().root()));
    }

    /** Whether the saved plan is about any resource, and not only about data and outputs. */
    boolean plansResources() {
        return JsonMapper.shared()
                .readTree(read("show", "-json", plan.toString()))
                .path("resource_changes")
                .valueStream()
                .anyMatch(change -> Nodes.text(change.path("mode")).equals("managed"));
    }

    /** Saves a plan, and returns its summary if it has changes. */
    Optional<String> plan(String... options) {
        Command command = terraform
                .with("plan", "-input=false", "-no-color", "-detailed-exitcode")
                .with("-var-file=" + variables, "-out=" + plan)
                .with(options);
        Program.Result result = effect.run(command);
        if (result.exitCode() != 0 && result.exitCode() != HAS_CHANGES) {
            throw new Problem(
                    ErrorCode.PROGRAM_FAILED,
                    command.program() + " could not plan: " + effect.excerpt(result.errors()));
        }
        return result.exitCode() == 0
                ? Optional.empty()
                : Optional.of(result.text()
                        .lines()
                        .filter(line -> line.startsWith("Plan:"))
                        .findFirst()
                        .orElse("Only outputs change."));
    }

    void applyPlan() {
        Path errored = folder.resolve("errored.tfstate");
        // One that was committed by mistake is not this run's.
        errored.toFile().delete();
        effect.rescueIfLeft(errored);
        effect.require(terraform.with("apply", "-input=false", "-no-color", plan.toString()));
    }

    /** Each output with its {@code value} and whether it is {@code sensitive}. */
    JsonNode outputs() {
        byte[] json = read("output", "-json");
        return new SourceFile("outputs.json", json).document(Limits.STORED).tree();
    }

    private byte[] read(String... arguments) {
        return effect.require(terraform.with(arguments).quietly()).output();
    }
}
