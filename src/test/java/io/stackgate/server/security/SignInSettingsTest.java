package io.stackgate.server.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Person;
import io.stackgate.project.settings.BadSetting;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.mock.env.MockEnvironment;

class SignInSettingsTest {
    private final MockEnvironment properties = new MockEnvironment()
            .withProperty("stackgate.users.one.identities.ci", "42")
            .withProperty("stackgate.issuers.ci.url", "https://ci.example")
            .withProperty("stackgate.issuers.ci.audience", "stackgate")
            .withProperty("stackgate.issuers.ci.rules[0].claims.sub", "*")
            .withProperty("stackgate.issuers.ci.rules[0].roles", "viewer");
    private UserSettings users;
    private Issuers issuers;
    private ExternalPeople people;

    @ParameterizedTest
    @CsvSource(textBlock = """
            users.one.password,              secret,                    users.one.password
            users.one.password,              {noop}secret,              users.one.password
            users.two.identities.ci,         42,                        identities.ci
            users.two.identities.other,      42,                        users.two.identities.other
            issuers.ci.url,                  http://ci.example,         issuers.ci.url
            issuers.ci.url,                  https://secret@ci.example, issuers.ci.url
            issuers.ci.audience,             '',                        issuers.ci.audience
            issuers.ci.person-claim,         preferred_username,        issuers.ci.person-claim
            issuers.ci.login.client-secret,  secret,                    issuers.ci.login.client-id
            issuers.ci.client-sekret,        secret,                    issuers.ci.client-sekret
            issuers.ci.rules[0].claim.ref,   main,                      issuers.ci.rules[0].claim.ref
            issuers.ci.rules[0].roles,       owner,                     issuers.ci.rules[0].roles
            issuers.ci.rules[1].roles,       admin,                     issuers.ci.rules[1].claims
            """)
    void aWrongSettingIsNamedWithoutItsValue(String setting, String value, String named) {
        properties.setProperty("stackgate." + setting, value);
        assertThatThrownBy(this::start)
                .isInstanceOf(BadSetting.class)
                .hasMessageContaining(named)
                .hasMessageNotContaining("secret")
                .hasNoCause();
    }

    @Test
    void anEmailLinksOnlyIfItIsVerified() {
        properties.setProperty("stackgate.issuers.ci.person-claim", "email");
        properties.setProperty("stackgate.users.one.identities.ci", "one@example.com");
        start();
        assertThat(person("ci", Map.of("sub", "1", "email", "one@example.com", "email_verified", true)))
                .isEqualTo(Person.local("one"));
        assertThatThrownBy(() -> person("ci", Map.of("sub", "1", "email", "one@example.com")))
                .hasMessageContaining("not verified");
    }

    @Test
    void aLinkThatIsAddedOrRemovedLaterMakesNoSecondPerson() {
        Person beforeTheLink = new Person("https://ci.example#42", "forty-two");
        assertThat(whyMayBeOne(beforeTheLink, Person.local("one"))).contains("one is the same person");
        assertThat(whyMayBeOne(Person.local("one"), beforeTheLink)).contains("forty-two is the same person");
        assertThat(whyMayBeOne(beforeTheLink, Person.local("two"))).isNull();
        assertThat(whyMayBeOne(Person.local("two"), new Person("https://ci.example#43", "forty-three")))
                .contains("may be the same person");
    }

    @Test
    void aLinkedPersonIsNeverAdvisedToPassForAJob() {
        assertThat(whyMayBeOne(Person.local("one"), new Person("https://id.example#7", "seven")))
                .contains("link either of them")
                .doesNotContain("job=true");
    }

    @Test
    void anUnlinkedPersonIsNeitherTheServiceNorSomeoneWithAnotherIdentityAtTheirIssuer() {
        Person unlinked = new Person("https://ci.example#43", "forty-three");
        assertThat(whyMayBeOne(Caller.AUTO_PROMOTION, unlinked)).isNull();
        assertThat(whyMayBeOne(Person.local("one"), unlinked)).isNull();
    }

    @Test
    void anIssuerCanAdmitLinkedUsersOnly() {
        properties.setProperty("stackgate.issuers.ci.linked-only", "true");
        start();
        assertThat(person("ci", Map.of("sub", "42"))).isEqualTo(Person.local("one"));
        assertThatThrownBy(() -> person("ci", Map.of("sub", "43"))).hasMessageContaining("only linked users");
    }

    @Test
    void aLoginAndAJobOfOneIssuerAreOnePersonWithoutALink() {
        properties.setProperty("stackgate.issuers.ci.person-claim", "user_id");
        properties.setProperty("stackgate.issuers.web.url", "https://ci.example");
        properties.setProperty("stackgate.issuers.web.login.client-id", "dashboard");
        properties.setProperty("stackgate.issuers.web.rules[0].claims.realm_access.roles", "staff");
        properties.setProperty("stackgate.issuers.web.rules[0].roles", "reviewer");
        start();
        assertThat(person("web", Map.of("sub", "7", "realm_access", Map.of("roles", List.of("staff")))))
                .isEqualTo(person("ci", Map.of("sub", "project_path:shop/web", "user_id", "7")));
    }

    private Person person(String issuer, Map<String, Object> claims) {
        return people.caller(issuers.named(issuer).orElseThrow(), new Claims(claims))
                .person();
    }

    private String whyMayBeOne(Person earlier, Person approver) {
        start();
        return new LinkedIdentities(users, issuers, people)
                .whyMayBeOne(earlier, approver)
                .orElse(null);
    }

    private void start() {
        users = Binder.get(properties).bindOrCreate("stackgate", UserSettings.class);
        issuers = new Issuers(properties, Clock.systemUTC());
        people = new ExternalPeople(users, new LocalUsers(users, new GeneratedUsers(users, null, null)), issuers);
    }
}
