package io.stackgate.project;

import io.stackgate.document.Format;
import io.stackgate.git.Refs;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Wording;
import io.stackgate.tree.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What the default branch's head declares, which is trusted. An Environment with a fault harms only itself. */
public final class Controls {
    /** Branches that the service keeps for its own records and for pins. */
    static final List<String> RESERVED =
            List.of("stackgate/", "gitopsctr/pins/", "gitopsctr/owners/", "gitopsctr/locks/");

    private final SourceLayout layout;
    private final String defaultBranch;
    private final Map<String, Environment> environments = new TreeMap<>();
    private final Map<String, Problem> broken = new TreeMap<>();

    Controls(SourceLayout layout, String defaultBranch) {
        this.layout = layout;
        this.defaultBranch = defaultBranch;
        for (String name : layout.environmentNames()) {
            try {
                environments.put(name, layout.environment(name));
            } catch (Problem problem) {
                broken.put(name, problem);
            }
        }
        Map<String, List<String>> users = new HashMap<>();
        environments
                .values()
                .forEach(environment -> Stream.of(environment.desiredRef(), environment.observedRef())
                        .forEach(ref -> users.computeIfAbsent(ref, unused -> new ArrayList<>())
                                .add(environment.name())));
        environments
                .values()
                .forEach(environment -> objection(environment, users)
                        .ifPresent(reason -> broken.put(
                                environment.name(),
                                layout.environmentFile(environment.name())
                                        .value()
                                        .refuse("/spec/refs", reason))));
    }

    static void requireNoSource(String branch, Tree tree) {
        if (!SourceLayout.projectFiles(tree).isEmpty()) {
            throw Problem.invalid("The branch " + branch
                    + " is a source branch: it holds a Project. Give the environment branches of its own.");
        }
    }

    public SourceLayout layout() {
        return layout;
    }

    /** Every declared environment, those with faults too. */
    public List<String> names() {
        return layout.environmentNames();
    }

    public Optional<Problem> faultOf(String name) {
        return Optional.ofNullable(broken.get(name));
    }

    /** The format of what is written without a source commit to name one. */
    public Format writeFormat() {
        return layout.project().spec().writeFormat();
    }

    public Environment environment(String name) {
        Problem problem = broken.get(name);
        if (problem != null) {
            throw new Problem(problem.code(), problem.faults());
        }
        Environment environment = environments.get(name);
        return environment != null ? environment : layout.environment(name);
    }

    /** Every environment whose branches are known, even if they clash. */
    Collection<Environment> declared() {
        return environments.values();
    }

    boolean allDeclared() {
        return environments.keySet().containsAll(broken.keySet());
    }

    private Optional<String> objection(Environment environment, Map<String, List<String>> users) {
        List<String> own = List.of(environment.desiredRef(), environment.observedRef());
        List<String> all = new ArrayList<>(own);
        all.add(environment.candidateRef("apply", "0"));
        environment.leaseRef().ifPresent(all::add);
        for (String ref : all) {
            if (!Refs.isValidBranch(ref) || RESERVED.stream().anyMatch((ref + "/")::startsWith)) {
                return Optional.of(
                        Wording.quote(ref) + " cannot be the name of one of its branches. Choose a valid name outside "
                                + Wording.list(RESERVED) + ".");
            }
            if (ref.equals(defaultBranch)) {
                return Optional.of(
                        "The source branch " + ref + " cannot also be one of its branches. Choose another name.");
            }
            List<String> sharers = users.getOrDefault(ref, List.of());
            if (sharers.size() > 1 || !List.of(environment.name()).containsAll(sharers)) {
                return Optional.of("The branch " + ref + " is used more than once, by " + Wording.list(sharers)
                        + ". Give each environment a desired and an observed branch of its own.");
            }
        }
        return Optional.empty();
    }
}
