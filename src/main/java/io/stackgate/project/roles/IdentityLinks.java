package io.stackgate.project.roles;

import java.util.Optional;

/** Knows which ways of signing in may lead to one person. */
public interface IdentityLinks {
    /** Why an approver may be the same person as a submitter with another id, and the cure, if that cannot be ruled out. */
    Optional<String> whyMayBeOne(Person submitter, Person approver);
}
