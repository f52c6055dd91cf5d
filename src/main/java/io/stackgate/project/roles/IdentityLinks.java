package io.stackgate.project.roles;

import java.util.Optional;

/** Knows which ways of signing in may lead to one person. */
public interface IdentityLinks {
    /** Why an approver may be the same person as an earlier submitter or approver with another id, and the cure. */
    Optional<String> whyMayBeOne(Person earlier, Person approver);
}
