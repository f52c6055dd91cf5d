package io.stackgate.project.roles;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.git.Commit;
import io.stackgate.outside.git.CommitMessage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Who is asking, and what they may do. */
public record Caller(Person person, @Nullable String email, Set<String> groups, List<Grant> grants) {

    /** The service itself, when it follows up on what someone did. */
    public static final Caller SERVICE = new Caller(
            new Person("service:stackgate", "Stackgate"),
            null,
            Set.of(),
            List.of(Grant.of(Role.ADMIN, Scope.of(Grant.ANY))));

    /** Who makes the promotions that a Policy asks for. */
    public static final Person AUTO_PROMOTION = new Person("service:auto-promotion", "Auto-promotion");

    /** Who runs checks, and rolls back what has failed one. */
    public static final Caller CHECKS =
            new Caller(new Person("service:checks", "Checks"), null, Set.of(), SERVICE.grants);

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

    /** Whether the role is held in all of the scope. What is in no partition needs it for the whole environment. */
    public boolean has(Role role, Scope scope) {
        return grants.stream().anyMatch(grant -> grant.includes(Grant.of(role, scope)));
    }

    /** Whether the role is held in at least a part of the scope. Reading is never narrower than a project. */
    public boolean hasSomewhere(Role role, Scope scope) {
        return grants.stream().anyMatch(grant -> grant.reaches(role, scope));
    }

    public void require(Role role, Scope scope) {
        if (!has(role, scope)) {
            throw lacking(role, scope);
        }
    }

    public void requireSomewhere(Role role, Scope scope) {
        if (!hasSomewhere(role, scope)) {
            throw lacking(role, scope);
        }
    }

    public Optional<Problem> whyNot(Role role, Scope scope) {
        return has(role, scope) ? Optional.empty() : Optional.of(lacking(role, scope));
    }

    public Optional<Problem> whyNotSomewhere(Role role, Scope scope) {
        return hasSomewhere(role, scope) ? Optional.empty() : Optional.of(lacking(role, scope));
    }

    private Problem lacking(Role role, Scope scope) {
        return new Problem(
                ErrorCode.FORBIDDEN,
                "This needs the role %s, which %s does not have. Ask an admin for it."
                        .formatted(Wording.oneLine(Grant.of(role, scope).toString()), person.name()));
    }
}
