package io.stackgate.server.security;

import io.stackgate.base.document.Digest;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.project.settings.BadSetting;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.stereotype.Component;

/** The users that the service knows itself. Tokens are kept and compared only as digests. */
@Component
final class LocalUsers {
    private static final Pattern BCRYPT =
            Pattern.compile("(?:\\{bcrypt})?(\\$2[aby]\\$(?:0[4-9]|[12]\\d|3[01])\\$[./A-Za-z0-9]{53})");

    private final PasswordEncoder bcrypt = new BCryptPasswordEncoder();
    private final Map<String, Caller> byName = new HashMap<>();
    private final Map<Digest, Caller> byToken = new HashMap<>();
    private final Map<String, String> hashes = new HashMap<>();

    LocalUsers(UserSettings settings, GeneratedUsers generated) {
        settings.users().forEach(this::add);
        generated
                .accounts()
                .forEach(account -> add(
                        account.name(),
                        new UserSettings.User(
                                account.token(), null, List.of(account.role()), Set.of(), null, Map.of(), false)));
    }

    Optional<Caller> withToken(String token) {
        return token.isEmpty() ? Optional.empty() : Optional.ofNullable(byToken.get(Digest.of(token)));
    }

    Optional<Caller> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** A user's own token serves as a password too, since a generated user has nothing else. */
    Optional<Caller> withPassword(String name, String password) {
        return withToken(password.strip())
                .filter(caller -> caller.person().is(Person.local(name)))
                .or(() -> matchesHash(name, password) ? named(name) : Optional.empty());
    }

    /** A name without a hash is checked against another's, so that the time taken does not tell which names exist. */
    private boolean matchesHash(String name, String password) {
        return Optional.ofNullable(hashes.get(name))
                        .or(() -> hashes.values().stream().findFirst())
                        .filter(hash -> bcrypt.matches(password, hash))
                        .isPresent()
                && hashes.containsKey(name);
    }

    private void add(String name, UserSettings.User user) {
        Caller caller =
                new Caller(Person.local(name), user.email(), Set.copyOf(user.groups()), List.copyOf(user.roles()));
        byName.put(name, caller);
        if (user.password() != null) {
            addPassword(name, user.password());
        }
        if (user.token() != null) {
            addToken(name, user.token(), caller);
        }
    }

    private void addPassword(String name, String password) {
        Matcher hash = BCRYPT.matcher(password);
        if (!hash.matches()) {
            throw new BadSetting(
                    "stackgate.users." + name + ".password",
                    "Give a bcrypt hash, never the password itself. 'htpasswd -nBC 12 " + name
                            + "' prints one after the colon.");
        }
        hashes.put(name, hash.group(1));
    }

    private void addToken(String name, String token, Caller caller) {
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
