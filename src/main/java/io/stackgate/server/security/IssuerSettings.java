package io.stackgate.server.security;

import io.stackgate.project.settings.BadSetting;
import java.net.URL;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * An OpenID Connect issuer that is trusted for logins, for bearer tokens, or for both.
 *
 * @param url exactly as in the claim {@code iss}
 * @param audience what a bearer token's {@code aud} must hold; without it the issuer's tokens are refused
 * @param login the client that signs browsers in; without it the issuer is not on the login page
 * @param personClaim the claim that says who it is, or whom a CI job acts for
 * @param nameClaim the claim to show; it decides nothing
 * @param linkedOnly whether to refuse a person who is not linked to a local user. Unless it is set, such a person is
 *     admitted, but does not count as a second person beside someone who signed in another way
 */
record IssuerSettings(
        @DefaultValue("") String url,
        @Nullable String audience,
        @Nullable Login login,
        @DefaultValue("sub") String personClaim,
        @DefaultValue("preferred_username") String nameClaim,
        @Nullable Boolean linkedOnly,
        @DefaultValue List<ClaimRule> rules) {

    private static final Pattern URL =
            Pattern.compile("(https://[\\w.-]+|http://(localhost|127\\.0\\.0\\.1|\\[::1]))(:\\d{1,5})?(/[\\w.~/:-]*)?");

    /** People choose these for themselves, or can give them up for someone else to take. */
    private static final Set<String> UNVERIFIED = Set.of(
            "name",
            "given_name",
            "family_name",
            "nickname",
            "preferred_username",
            "upn",
            "unique_name",
            "phone_number",
            "actor",
            "user_login",
            "user_email");

    /**
     * Stackgate as a client of the issuer.
     *
     * @param clientSecret none for a public client
     * @param label for the login page
     */
    record Login(
            @DefaultValue("") String clientId,
            @Nullable String clientSecret,
            @Nullable String label,
            @DefaultValue({"openid", "profile", "email"}) Set<String> scopes) {
        @Override
        public String toString() {
            return "Login[hidden]";
        }
    }

    /** No claim's name is part of it, so a person is the same in a login and in a CI job of one issuer. */
    String personId(String value) {
        return url + "#" + value;
    }

    void check(String setting) {
        require(
                URL.matcher(url).matches(),
                setting + ".url",
                "Give the issuer's https URL, as in its tokens' iss claim. Plain http is for localhost only.");
        require(
                audience == null ? login != null : !audience.isBlank(),
                setting + ".audience",
                "Give the audience that bearer tokens must name, or login.client-id for logins alone.");
        if (login != null) {
            require(!login.clientId().isBlank(), setting + ".login.client-id", "Give the id that the provider issued.");
            require(login.scopes().contains("openid"), setting + ".login.scopes", "They must include openid.");
        }
        require(
                !personClaim.isBlank() && !UNVERIFIED.contains(personClaim),
                setting + ".person-claim",
                "Name a claim that the issuer assigns and never reuses, such as sub, actor_id or user_id.");
        require(!rules.isEmpty(), setting + ".rules", "Give at least one rule from claims to roles.");
        for (int i = 0; i < rules.size(); i++) {
            ClaimRule rule = rules.get(i);
            require(
                    !rule.claims().isEmpty(),
                    setting + ".rules[" + i + "].claims",
                    "Name a claim to match. If everyone whom the issuer knows is meant, write sub: '*'.");
            require(
                    !rule.roles().isEmpty() || !rule.groups().isEmpty(),
                    setting + ".rules[" + i + "].roles",
                    "Give the roles or the groups that the rule grants.");
        }
    }

    private static void require(boolean holds, String setting, String advice) {
        if (!holds) {
            throw new BadSetting(setting, advice);
        }
    }
}
