package io.stackgate.server.security;

import io.stackgate.project.roles.IdentityLinks;
import io.stackgate.project.roles.Person;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Tells people apart by the links between issuers' identities and local users. */
@Component
record LinkedIdentities(UserSettings users, Issuers issuers, ExternalPeople people) implements IdentityLinks {

    @Override
    public Optional<String> whyMayBeOne(Person earlier, Person approver) {
        // A Change keeps the id that someone had when they acted, and they may have been linked since.
        Person first = people.asLinked(earlier);
        Person second = people.asLinked(approver);
        if (first.is(second)) {
            return Optional.of(approver.name() + " is the same person. Ask another reviewer.");
        }
        return issuerUrl(first).isPresent()
                ? issuerUrl(first).flatMap(url -> doubt(first, url, second))
                : issuerUrl(second).flatMap(url -> doubt(second, url, first));
    }

    /** Why someone whom only an issuer knows may be the other person. */
    private Optional<String> doubt(Person unlinked, String url, Person other) {
        List<Issuer> entries = issuers.all().stream()
                .filter(issuer -> issuer.settings().url().equals(url))
                .toList();
        Optional<UserSettings.User> local =
                Optional.ofNullable(users.users().get(other.name())).filter(user -> isLocal(other));
        boolean another = !canSignIn(other)
                || issuerUrl(other).equals(Optional.of(url))
                || local.filter(user -> user.job()
                                || entries.stream().map(Issuer::name).anyMatch(user.identities()::containsKey))
                        .isPresent();
        if (another
                || entries.stream()
                        .anyMatch(
                                issuer -> Boolean.FALSE.equals(issuer.settings().linkedOnly()))) {
            return Optional.empty();
        }
        String issuer = entries.stream().map(Issuer::name).findFirst().orElse("<issuer>");
        return Optional.of(
                ("%s signed in through %s and is linked to no local user, so %s, who signed in another way, may be the same person."
                                + " An admin can link %s in stackgate.users.<name>.identities.%s, or accept the risk with stackgate.issuers.%5$s.linked-only=false.%s")
                        .formatted(
                                unlinked.name(),
                                url,
                                other.name(),
                                local.isPresent() ? "either of them" : unlinked.name(),
                                issuer,
                                furtherAdvice(other, local)));
    }

    private String furtherAdvice(Person other, Optional<UserSettings.User> local) {
        if (users.users().isEmpty()) {
            return " Configure an admin with the first user, because the generated one then stops working.";
        }
        // Someone with a password or a link is a person, even if a job acts for them.
        return local.filter(user -> user.password() == null && user.identities().isEmpty())
                .map(user -> " If %s is a CI job and not a person, set stackgate.users.%1$s.job=true."
                        .formatted(other.name()))
                .orElse("");
    }

    /** Nobody signs in as the service, or as one of the demo's authors. */
    private static boolean canSignIn(Person person) {
        return isLocal(person) || issuerUrl(person).isPresent();
    }

    private static boolean isLocal(Person person) {
        return person.is(Person.local(person.name()));
    }

    private static Optional<String> issuerUrl(Person person) {
        int mark = person.id().indexOf('#');
        return person.id().startsWith("http") && mark >= 0
                ? Optional.of(person.id().substring(0, mark))
                : Optional.empty();
    }
}
