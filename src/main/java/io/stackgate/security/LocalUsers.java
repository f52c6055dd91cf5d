package io.stackgate.security;

import io.stackgate.document.Digest;
import io.stackgate.project.BadSetting;
import io.stackgate.project.Caller;
import io.stackgate.project.Grant;
import io.stackgate.project.Person;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The users that the service knows itself. Tokens are kept and compared only as digests. */
@Component
final class LocalUsers {
    private final Map<Digest, Caller> byToken = new HashMap<>();

    LocalUsers(UserSettings settings, GeneratedUsers generated) {
        settings.users().forEach(this::add);
        generated
                .accounts()
                .forEach(account -> add(
                        account.name(),
                        new UserSettings.User(account.token(), List.of(Grant.of(account.role())), Set.of(), null)));
    }

    Optional<Caller> withToken(String token) {
        return token.isEmpty() ? Optional.empty() : Optional.ofNullable(byToken.get(Digest.of(token)));
    }

    private void add(String name, UserSettings.User user) {
        Caller caller =
                new Caller(Person.local(name), user.email(), Set.copyOf(user.groups()), List.copyOf(user.roles()));
        String token = user.token();
        if (token == null) {
            return;
        }
        String setting = "stackgate.users." + name + ".token";
        if (token.isBlank() || (token.startsWith("sha256:") && !token.matches("sha256:\\p{XDigit}{64}"))) {
            throw new BadSetting(setting, "Give the token itself, or sha256: and the 64 hex digits of its digest.");
        }
        Caller other = byToken.put(
                token.startsWith("sha256:") ? new Digest(token.toLowerCase(Locale.ROOT)) : Digest.of(token), caller);
        if (other != null) {
            throw new BadSetting(
                    setting, "The user " + other.person().name() + " has the same token. Give each their own.");
        }
    }
}
