package io.stackgate.server.security;

import io.stackgate.project.roles.IdentityLinks;
import io.stackgate.project.roles.Person;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Tells people apart by the links between issuers' identities and local users. */
@Component
record LinkedIdentities(UserSettings users, Issuers issuers) implements IdentityLinks {

    @Override
    public Optional<String> whyMayBeOne(Person earlier, Person approver) {
        // A Change keeps the id that someone had when they acted, and they may have been linked since.
        Person first = asLinkedNow(earlier);
        Person second = asLinkedNow(approver);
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
        Optional<UserSettings.User> local = users.users().entrySet().stream()
                .filter(user -> Person.local(user.getKey()).is(other))
                .map(Map.Entry::getValue)
                .findFirst();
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

    private Person asLinkedNow(Person person) {
        return users.users().entrySet().stream()
                .filter(user -> issuers.all().stream()
                        .anyMatch(issuer -> Optional.ofNullable(
                                        user.getValue().identities().get(issuer.name()))
                                .map(issuer.settings()::personId)
                                .equals(Optional.of(person.id()))))
                .map(user -> Person.local(user.getKey()))
                .findFirst()
                .orElse(person);
    }

    /** Nobody signs in as the service, or as one of the demo's authors. */
    private static boolean canSignIn(Person person) {
        return person.is(Person.local(person.name())) || issuerUrl(person).isPresent();
    }

    private static Optional<String> issuerUrl(Person person) {
        int mark = person.id().indexOf('#');
        return person.id().startsWith("http") && mark >= 0
                ? Optional.of(person.id().substring(0, mark))
                : Optional.empty();
    }
}
