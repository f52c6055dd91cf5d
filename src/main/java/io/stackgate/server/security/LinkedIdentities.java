package io.stackgate.server.security;

import io.stackgate.project.roles.IdentityLinks;
import io.stackgate.project.roles.Person;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Tells people apart by the links between issuers' identities and local users. */
@Component
record LinkedIdentities(UserSettings users, Issuers issuers) implements IdentityLinks {

    @Override
    public Optional<String> whyMayBeOne(Person submitter, Person approver) {
        int mark = submitter.id().indexOf('#');
        if (!submitter.id().startsWith("http") || mark < 0) {
            return Optional.empty();
        }
        String url = submitter.id().substring(0, mark);
        List<Issuer> entries = issuers.all().stream()
                .filter(issuer -> issuer.settings().url().equals(url))
                .toList();
        Map<String, Person> links = linksAt(entries);
        Person linkedSince = links.get(submitter.id());
        if (linkedSince != null) {
            return linkedSince.is(approver)
                    ? Optional.of("You submitted this Change, as " + submitter.name() + ". Ask another reviewer.")
                    : Optional.empty();
        }
        boolean knownThere =
                approver.id().startsWith(url + "#") || links.values().stream().anyMatch(approver::is);
        if (knownThere
                || entries.stream()
                        .anyMatch(
                                issuer -> Boolean.FALSE.equals(issuer.settings().linkedOnly()))) {
            return Optional.empty();
        }
        String issuer = entries.stream().map(Issuer::name).findFirst().orElse("<issuer>");
        return Optional.of(
                ("%s submitted this Change through %s and is linked to no local user, so %s, who signed in another way, may be the same person."
                                + " An admin can link the submitter in stackgate.users.<name>.identities.%s, or accept the risk with stackgate.issuers.%4$s.linked-only=false.")
                        .formatted(submitter.name(), url, approver.name(), issuer));
    }

    /** The local users by their ids at one URL. */
    private Map<String, Person> linksAt(List<Issuer> entries) {
        Map<String, Person> links = new HashMap<>();
        users.users()
                .forEach((name, user) -> entries.forEach(issuer -> Optional.ofNullable(
                                user.identities().get(issuer.name()))
                        .ifPresent(value -> links.put(issuer.settings().personId(value), Person.local(name)))));
        return links;
    }
}
