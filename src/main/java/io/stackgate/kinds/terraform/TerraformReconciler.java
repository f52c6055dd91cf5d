package io.stackgate.kinds.terraform;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.kinds.effect.Reconciler;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Plans, applies and destroys with {@code terraform} or, where that is not installed, {@code tofu}. */
@Component
final class TerraformReconciler implements Reconciler<Terraform.Desired> {
    private static final String LOST_STATE =
            "Its state would be thrown away after the run, and all that it creates forgotten, so nothing was created. Configure a remote backend, or a local one with an absolute path.";

    @Override
    public UnitKind kind() {
        return Terraform.KIND;
    }

    @Override
    public boolean runsRepositoryCode() {
        return true;
    }

    @Override
    public Delivered reconcile(Terraform.Desired spec, EffectContext effect) {
        RootModule module = new RootModule(spec, effect);
        if (planToKeep(module).isPresent()) {
            module.applyPlan();
        }
        JsonNode outputs = module.outputs();
        outputs.valueStream()
                .filter(TerraformReconciler::isSensitive)
                .flatMap(output -> Nodes.texts(output.path("value")))
                .forEach(effect::hide);
        ObjectNode observed =
                observe(requireNonNullElse(spec.configuration().observeOutputs(), List.of()), outputs, effect);
        requireNonNullElse(spec.configuration().checks(), List.<Terraform.HttpCheck>of())
                .forEach(check -> HttpChecks.require(check, outputs, effect));
        UnitSpec.Source source = spec.source();
        Terraform.Applied applied = new Terraform.Applied(source.revision().hex(), source.path());
        return new Delivered(new Terraform.Result(applied, observed), Map.of());
    }

    @Override
    public String plan(Terraform.Desired spec, EffectContext effect) {
        return planToKeep(new RootModule(spec, effect), "-lock=false").orElse("No changes.");
    }

    @Override
    public Verification verify(Terraform.Desired spec, EffectContext effect) {
        RootModule module = new RootModule(spec, effect);
        return module.losesState()
                ? new Verification.Unsupported()
                : module.plan("-lock=false")
                        .<Verification>map(Verification.Drift::new)
                        .orElseGet(Verification.InSync::new);
    }

    @Override
    public Teardown teardown(Terraform.Desired spec, EffectContext effect) {
        Supplier<StateLocation> own = SingletonSupplier.of(() -> StateLocation.of(spec, effect));
        List<Address> heirs = effect.neighbours(Terraform.Desired.class).entrySet().stream()
                .filter(other -> own.get().mayBe(StateLocation.of(other.getValue(), effect)))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (!heirs.isEmpty()) {
            return new Teardown.Waiting(
                    Wording.list(heirs)
                            + " seems to use the same state, so destroying it would destroy that too. If the Unit was only renamed, have an admin finalize it.");
        }
        RootModule module = new RootModule(spec, effect);
        if (module.losesState()) {
            return new Teardown.Waiting(
                    "Its state was never kept, so there is nothing to destroy from. Remove what it created by hand; then an admin can finalize it.");
        }
        if (module.plan("-destroy").isPresent()) {
            effect.history().beginRemoval();
            module.applyPlan();
        }
        return new Teardown.Done(Nodes.object().put("destroyed", true));
    }

    /** A module that only reads and puts out needs no state. */
    private static Optional<String> planToKeep(RootModule module, String... options) {
        Optional<String> summary = module.plan(options);
        if (summary.isPresent() && module.losesState() && module.plansResources()) {
            throw Problem.invalid(LOST_STATE);
        }
        return summary;
    }

    private static ObjectNode observe(List<String> names, JsonNode outputs, EffectContext effect) {
        ObjectNode observed = Nodes.object();
        for (String name : names) {
            JsonNode output = outputs.get(name);
            if (output == null) {
                throw Problem.invalid("observeOutputs names " + Wording.quote(name)
                        + ", but the module has no such output. " + Wording.choices(name, outputs.propertyNames()));
            }
            if (isSensitive(output)) {
                effect.warn("The output " + Wording.quote(name) + " is sensitive, so it is left out of the Receipt.");
            } else {
                observed.set(name, output.path("value"));
            }
        }
        return observed;
    }

    private static boolean isSensitive(JsonNode output) {
        return output.path("sensitive").asBoolean(false);
    }
}
