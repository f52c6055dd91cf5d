package io.stackgate.server.security;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Person;
import io.stackgate.project.settings.BadSetting;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Decides who an issuer's claims stand for, and what they may do. Logins and bearer tokens both come through here. */
@Component
final class ExternalPeople {
    private final Map<String, Caller> links = new HashMap<>();
    private final LocalUsers users;

    ExternalPeople(UserSettings settings, LocalUsers users, Issuers issuers) {
        this.users = users;
        settings.users()
                .forEach((user, details) -> details.identities().forEach((issuer, value) -> {
                    String setting = "stackgate.users." + user + ".identities." + issuer;
                    IssuerSettings trusted = issuers.named(issuer)
                            .orElseThrow(() -> new BadSetting(setting, "There is no such issuer in stackgate.issuers."))
                            .settings();
                    if (value.isBlank()) {
                        throw new BadSetting(
                                setting, "Give the user's value of the claim " + trusted.personClaim() + ".");
                    }
                    Caller other =
                            links.put(trusted.personId(value), users.named(user).orElseThrow());
                    if (other != null && !other.person().is(Person.local(user))) {
                        throw new BadSetting(
                                setting, "The user " + other.person().name() + " has the same identity.");
                    }
                }));
    }

    /** A link says who someone is and grants nothing: a CI job that an admin starts must not become an admin. */
    Caller caller(Issuer issuer, Claims claims) {
        IssuerSettings settings = issuer.settings();
        List<ClaimRule> rules =
                settings.rules().stream().filter(rule -> rule.matches(claims)).toList();
        List<Grant> grants =
                rules.stream().flatMap(rule -> rule.roles().stream()).distinct().toList();
        Set<String> groups = Set.copyOf(
                rules.stream().flatMap(rule -> rule.groups().stream()).toList());
        if (grants.isEmpty()) {
            throw refused(
                    "No rule of the issuer '" + issuer.name() + "' gives these claims a role. Ask an admin for one.");
        }
        String value = claims.one(settings.personClaim())
                .filter(text -> text.chars().noneMatch(Character::isISOControl))
                .orElseThrow(() -> refused("The claim " + settings.personClaim()
                        + ", which says who this is, is missing or not verified."));
        Caller linked = links.get(settings.personId(value));
        if (linked != null) {
            return new Caller(linked.person(), linked.email(), groups, grants);
        }
        if (Boolean.TRUE.equals(settings.linkedOnly())) {
            throw refused("The issuer '%s' admits only linked users. Ask an admin to link the %s %s to yours."
                    .formatted(issuer.name(), settings.personClaim(), Wording.quote(value)));
        }
        String name =
                Wording.oneLine(claims.one(settings.nameClaim()).orElse(value)).strip();
        // People may choose their name at the issuer, and must not pass for a local user in a list of approvers.
        String shown = users.named(name).isPresent() ? name + " (" + issuer.name() + ")" : name;
        return new Caller(
                new Person(settings.personId(value), shown), claims.one("email").orElse(null), groups, grants);
    }

    /** The local user that this identity is linked to, or else the same person. */
    Person asLinked(Person person) {
        Caller linked = links.get(person.id());
        return linked == null ? person : linked.person();
    }

    private static Problem refused(String reason) {
        return new Problem(ErrorCode.UNAUTHENTICATED, reason);
    }
}
