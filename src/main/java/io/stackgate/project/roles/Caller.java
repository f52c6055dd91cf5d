package io.stackgate.project.roles;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.CommitMessage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is asking, and what they may do. */
public record Caller(Person person, @Nullable String email, Set<String> groups, List<Grant> grants) {

    /** The service itself, when it follows up on what someone did. */
    public static final Caller SERVICE =
            new Caller(new Person("service:stackgate", "Stackgate"), null, Set.of(), List.of(Grant.of("admin")));

    /** Who makes the promotions that a Policy asks for. */
    public static final Person AUTO_PROMOTION = new Person("service:auto-promotion", "Auto-promotion");

    public Commit.Author author() {
        String name = Wording.oneLine(person.name());
        return new Commit.Author(
                name,
                email != null ? Wording.oneLine(email) : name.replaceAll("[^\\w.-]+", "-") + "@stackgate.invalid");
    }

    /** The message with the trailer that says, by their stable id, who has asked for its commit. */
    public CommitMessage requesting(CommitMessage message) {
        return message.with("Requested-By", person.id());
    }

    /** Whether the role is held anywhere in the project. Reading is never narrower than that. */
    public boolean hasSomewhere(Role role, String project) {
        return in(role, project).findAny().isPresent();
    }

    /** Whether the role is held for at least one partition of the environment. */
    public boolean hasSomewhere(Role role, String project, String environment) {
        return in(role, project).anyMatch(grant -> Grant.covers(grant.environment(), environment));
    }

    /** What is in no partition needs the role for the whole environment. */
    public boolean has(Role role, String project, String environment, Optional<String> partition) {
        return in(role, project)
                .anyMatch(grant -> Grant.covers(grant.environment(), environment)
                        && Grant.covers(grant.partition(), partition.orElse(Grant.ANY)));
    }

    public boolean administers(String project) {
        return has(Role.ADMIN, project, Grant.ANY, Optional.empty());
    }

    public void requireSomewhere(Role role, String project) {
        whyNotSomewhere(role, project).ifPresent(Caller::refuse);
    }

    public void requireSomewhere(Role role, String project, String environment) {
        whyNotSomewhere(role, project, environment).ifPresent(Caller::refuse);
    }

    public void require(Role role, String project, String environment, Optional<String> partition) {
        whyNot(role, project, environment, partition).ifPresent(Caller::refuse);
    }

    public Optional<Problem> whyNotSomewhere(Role role, String project) {
        return unless(hasSomewhere(role, project), new Grant(role, project, Grant.ANY, Grant.ANY));
    }

    public Optional<Problem> whyNotSomewhere(Role role, String project, String environment) {
        return unless(hasSomewhere(role, project, environment), new Grant(role, project, environment, Grant.ANY));
    }

    public Optional<Problem> whyNot(Role role, String project, String environment, Optional<String> partition) {
        return unless(
                has(role, project, environment, partition),
                new Grant(role, project, environment, partition.orElse(Grant.ANY)));
    }

    private Optional<Problem> unless(boolean held, Grant needed) {
        return held
                ? Optional.empty()
                : Optional.of(new Problem(
                        ErrorCode.FORBIDDEN,
                        "This needs the role %s, which %s does not have. Ask an admin for it."
                                .formatted(Wording.oneLine(needed.toString()), person.name())));
    }

    private static void refuse(Problem forbidden) {
        throw forbidden;
    }

    private Stream<Grant> in(Role role, String project) {
        return grants.stream().filter(grant -> grant.role().includes(role) && Grant.covers(grant.project(), project));
    }
}
