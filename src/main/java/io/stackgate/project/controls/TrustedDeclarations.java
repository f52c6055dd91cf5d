package io.stackgate.project.controls;

import io.stackgate.base.document.Format;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.resource.Dependencies;
import io.stackgate.outside.git.Refs;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * What the default branch's head declares, which is trusted. An Environment with a fault harms only itself, and is
 * known by its last valid declaration meanwhile.
 */
public final class TrustedDeclarations {
    /** Branches that the service keeps for its own records and for pins. */
    public static final List<String> RESERVED =
            List.of("stackgate/", "gitopsctr/pins/", "gitopsctr/owners/", "gitopsctr/locks/");

    private final SourceDeclarations layout;
    private final String defaultBranch;
    private final ControlHistory history;

    private final Map<String, Environment> environments = new TreeMap<>();
    private final Map<String, Problem> broken = new TreeMap<>();

    /** With a fault in the Project itself, every environment is known by the last valid one. */
    public static TrustedDeclarations of(
            ControlHistory history, Supplier<SourceDeclarations> atTheHead, String defaultBranch) {
        SourceDeclarations layout;
        try {
            layout = atTheHead.get();
        } catch (Problem fault) {
            TrustedDeclarations last = new TrustedDeclarations(
                    history, history.layouts().findFirst().orElseThrow(() -> fault), defaultBranch);
            last.names().forEach(name -> last.broken.put(name, fault));
            last.environments.replaceAll((name, environment) -> environment.despite(fault));
            return last;
        }
        return new TrustedDeclarations(history, layout, defaultBranch);
    }

    private TrustedDeclarations(ControlHistory history, SourceDeclarations layout, String defaultBranch) {
        this.layout = layout;
        this.defaultBranch = defaultBranch;
        this.history = history;
        for (String name : layout.environmentNames()) {
            try {
                Environment environment = layout.environment(name);
                objection(environment).ifPresent(reason -> {
                    throw refusal(name, reason);
                });
                environments.put(name, environment);
            } catch (Problem problem) {
                // A gate that the head declares holds, even if the last valid declaration had none.
                Optional<Environment> lastValid =
                        history.lastValid(name, earlier -> objection(earlier).isEmpty());
                fallBack(
                        name,
                        problem,
                        new Faults()
                                .attempt(() -> layout.environment(name, lastValid))
                                .filter(found -> objection(found).isEmpty())
                                .or(() -> lastValid));
            }
        }
        settleClashes();
        environments.keySet().forEach(history.formerRefs()::remove);
    }

    /** A branch stays with the environment that had it first, and a sandbox gives way to any that is authored. */
    private void settleClashes() {
        BranchClaims claims = new BranchClaims(environments.values());
        for (Environment environment : List.copyOf(environments.values())) {
            String name = environment.name();
            claims.rivalsOf(environment)
                    .filter(rival -> !layout.isAuthored(name)
                            || (layout.isAuthored(rival.environment().name())
                                    && !history.cameFirst(environment, rival.environment())))
                    .findFirst()
                    .ifPresent(rival -> fallBack(
                            name,
                            environment
                                    .fault()
                                    .orElseGet(
                                            () -> refusal(
                                                    name,
                                                    "The branch " + rival.branch() + " is used more than once, by "
                                                            + Wording.list(new TreeSet<>(List.of(
                                                                    name,
                                                                    rival.environment()
                                                                            .name())))
                                                            + ". Give each environment a desired and an observed branch of its own.")),
                            history.lastValid(
                                    name,
                                    earlier -> objection(earlier).isEmpty()
                                            && claims.rivalsOf(earlier)
                                                    .findAny()
                                                    .isEmpty())));
        }
    }

    private void fallBack(String name, Problem fault, Optional<Environment> lastValid) {
        broken.put(name, fault);
        environments.compute(
                name,
                (same, unused) ->
                        lastValid.map(earlier -> earlier.despite(fault)).orElse(null));
    }

    private Problem refusal(String name, String reason) {
        return layout.environmentFile(name).value().refuse("/spec/refs", reason);
    }

    public static void requireNoSource(String branch, Tree tree) {
        if (!SourceDeclarations.projectFiles(tree).isEmpty()) {
            throw Problem.invalid("The branch " + branch
                    + " is a source branch: it holds a Project. Give the environment branches of its own.");
        }
    }

    public SourceDeclarations layout() {
        return layout;
    }

    /** Every declared environment, those with faults too. */
    public List<String> names() {
        return layout.environmentNames();
    }

    public boolean declares(String name) {
        return environments.containsKey(name) || broken.containsKey(name);
    }

    /** Each comes after its sources, except where two promote into each other. */
    public List<String> inPromotionOrder() {
        return Dependencies.afterNeeds(
                names(), name -> find(name).map(Environment::allowedSources).orElse(List.of()));
    }

    public Optional<Problem> faultOf(String name) {
        return Optional.ofNullable(broken.get(name));
    }

    /** The format of what is written without a source commit to name one. */
    public Format writeFormat() {
        return layout.project().spec().writeFormat();
    }

    /** The environment, unless it is not declared or has never been valid. */
    public Optional<Environment> find(String name) {
        return Optional.ofNullable(environments.get(name));
    }

    public Environment environment(String name) {
        return find(name).orElseGet(() -> {
            Problem problem = broken.get(name);
            if (problem != null) {
                throw new Problem(problem.code(), problem.faults());
            }
            return layout.environment(name);
        });
    }

    /** Every environment whose branches are known. */
    public Collection<Environment> declared() {
        return Collections.unmodifiableCollection(environments.values());
    }

    /** The desired branch that an environment of this name has, or last had. */
    public Optional<String> desiredRefOf(String name) {
        return find(name).map(Environment::desiredRef).or(() -> history.lastDesiredRef(name));
    }

    public boolean allValid() {
        return broken.isEmpty();
    }

    private Optional<String> objection(Environment environment) {
        if (environment.desiredRef().equals(environment.observedRef())) {
            return Optional.of("The branch " + environment.desiredRef()
                    + " is used more than once. Give the environment a desired and an observed branch that differ.");
        }
        for (String ref : environment.allRefs()) {
            if (!Refs.isValidBranch(ref) || RESERVED.stream().anyMatch((ref + "/")::startsWith)) {
                return Optional.of(
                        Wording.quote(ref) + " cannot be the name of one of its branches. Choose a valid name outside "
                                + Wording.list(RESERVED) + ".");
            }
            if (ref.equals(defaultBranch)) {
                return Optional.of(
                        "The source branch " + ref + " cannot also be one of its branches. Choose another name.");
            }
        }
        return Optional.empty();
    }
}
