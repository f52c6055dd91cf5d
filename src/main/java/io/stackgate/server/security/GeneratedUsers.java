package io.stackgate.server.security;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.project.settings.DataDirectory;
import io.stackgate.project.settings.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import org.springframework.stereotype.Component;

/** The users of a service for which none is configured. There is no default password: the first run makes tokens. */
@Component
public final class GeneratedUsers {
    private static final int TOKEN_BYTES = 24;

    private final DataDirectory data;
    private final List<Account> accounts;

    /**
     * One generated user.
     *
     * @param fresh whether this run made the token, and so is the one run that may print it
     */
    public record Account(String name, Grant role, String token, Path file, boolean fresh) {
        @Override
        public String toString() {
            return name;
        }
    }

    GeneratedUsers(UserSettings users, Settings settings, DataDirectory data) {
        this.data = data;
        Grant admin = Grant.of(Role.ADMIN, Scope.of(Grant.ANY));
        if (!users.users().isEmpty()) {
            accounts = List.of();
        } else if (settings.runsDemo()) {
            Grant reviewer = Grant.of(Role.REVIEWER, Scope.of("shop"));
            accounts = List.of(account("admin", admin), account("reviewer", reviewer));
        } else {
            accounts = List.of(account("admin", admin));
        }
    }

    public List<Account> accounts() {
        return accounts;
    }

    private Account account(String name, Grant role) {
        String path = "credentials/" + name + ".token";
        Path file = data.resolve(path);
        boolean fresh = !Files.exists(file);
        if (fresh) {
            byte[] random = new byte[TOKEN_BYTES];
            new SecureRandom().nextBytes(random);
            data.writeSecret(path, ("sg_" + HexFormat.of().formatHex(random)).getBytes(US_ASCII));
        }
        try {
            return new Account(name, role, Files.readString(file).strip(), file, fresh);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
