package io.stackgate.server.security;

import static io.stackgate.testing.Documents.SERVICE;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Reply;
import io.stackgate.testing.TestProject;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecondDoorTest extends SignInFixture {
    private final TestProject project = SERVICE.mirrored().withShop();

    @Test
    void whoeverStartedAJobCannotApproveItsChangeByAnyDoor() {
        project.commit(Documents.policy("prod", "{approvals: [{required: 1, groups: [sre]}]}"));
        Reply change = propose(jobToken(Map.of("actor_id", "42")));

        project.approve("both", change).refused(403, "You submitted");
        approveWith(personToken("linked-subject", "platform"), change).refused(403, "You submitted");
        visitor.signIn("both", PASSWORD);
        assertThat(approveAs(visitor, change).is(403).text()).contains("You submitted");
        assertThat(approveAs(signedIn("linked-subject"), change).is(403).text()).contains("You submitted");
        assertThat(project.change(change).at("/state")).isEqualTo("open");

        approveAs(signedIn("1001"), change).ok();
        assertThat(project.change(change).at("/state")).isEqualTo("landed");
    }

    @Test
    void aSubjectIsOnePersonInATokenAndInASession() {
        Reply change = propose(personToken("1004", "developers"));
        assertThat(approveAs(signedIn("1004"), change).is(403).text()).contains("You submitted");
    }

    @Test
    void twoDoorsAreNotTwoApprovals() {
        project.commit(Documents.policy("prod", "{approvals: [{required: 2}]}"));
        Reply change = propose(Client.tokenOf("author"));
        project.approve("both", change).ok();
        approveWith(personToken("linked-subject", "platform"), change).ok();
        assertThat(project.change(change).json().get("approvals")).hasSize(1);
        assertThat(project.change(change).at("/state")).isEqualTo("open");
    }

    @Test
    void aLinkLendsAJobNoneOfThePersonsRoles() {
        Reply change = propose(Client.tokenOf("author"));
        approveWith(jobToken(Map.of("actor_id", "42")), change).refused(403, "needs the role reviewer");
    }

    @Test
    void theChangeOfAnUnlinkedJobIsApprovedOnlyBySomeoneWhoIsKnownToBeAnother() {
        Reply change = propose(jobToken(Map.of("actor_id", "7")));

        project.approve("first", change)
                .refused(403, "may be the same person", "identities.ci", "stackgate.issuers.ci.linked-only=false");
        approveWith(personToken("1001", "platform"), change).refused(403, "may be the same person");
        assertThat(project.api()
                        .as("first")
                        .get("changes/" + change.at("/change"))
                        .at("/unavailable/approve"))
                .contains("same person");

        assertThat(project.approve("both", change).ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void anApprovalStopsCountingWhenAnUnlinkedJobJoinsTheChange() {
        project.commit(Documents.policy("prod", "{approvals: [{required: 2}]}"));
        Reply change = propose(Client.tokenOf("author"));
        project.approve("first", change).ok();
        propose(jobToken(Map.of("actor_id", "7")));

        Reply approved = project.approve("both", change).ok();

        assertThat(approved.at("/state")).isEqualTo("open");
        assertThat(approved.at("/warnings/0")).contains("approval of first does not count");
    }

    @Test
    void anIssuerThatSetsLinkedOnlyToFalseAcceptsTheRisk() {
        Reply change = propose(personToken("1004", "developers"));

        assertThat(project.approve("first", change).ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void aLocalSubmitterCannotApproveThroughAnUnlinkedIdentity() {
        Reply change = propose(Client.tokenOf("author"));

        approveWith(partnerToken("2001"), change)
                .refused(
                        403,
                        "author submitted",
                        "may be the same person",
                        "identities.partner",
                        "users.author.job=true");

        assertThat(project.change(change).json().get("approvals")).isEmpty();
        assertThat(project.approve("first", change).ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void aLocalApproverCannotApproveAgainThroughAnUnlinkedIdentity() {
        project.commit(Documents.policy("prod", "{approvals: [{required: 2}]}"));
        Reply change = propose(Client.tokenOf("pipeline"));
        project.approve("first", change).ok();

        approveWith(partnerToken("2001"), change).refused(403, "first has approved", "may be the same person");

        assertThat(project.change(change).at("/state")).isEqualTo("open");
        assertThat(project.approve("both", change).ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void twoPeopleOfOneIssuerApproveTheChangeOfALocalJob() {
        project.commit(Documents.policy("prod", "{approvals: [{required: 2}]}"));
        Reply change = propose(Client.tokenOf("pipeline"));
        approveWith(partnerToken("2001"), change).ok();

        project.approve("first", change).refused(403, "2001 has approved", "may be the same person");
        assertThat(approveWith(partnerToken("2001"), change).ok().at("/state")).isEqualTo("open");

        assertThat(approveWith(partnerToken("2002"), change).ok().at("/state")).isEqualTo("landed");
    }

    private static String partnerToken(String subject) {
        return PROVIDER.token("partner", subject, Map.of());
    }

    private Reply propose(String token) {
        return project.in("prod")
                .with("Authorization", "Bearer " + token)
                .post("apply?sourceRevision=main", Documents.plain("web", "blue"))
                .proposed();
    }

    private Reply approveWith(String token, Reply change) {
        return project.api()
                .with("Authorization", "Bearer " + token)
                .post("changes/" + change.at("/change") + "/approve?revision=" + change.revision());
    }

    private Reply approveAs(Visitor reviewer, Reply change) {
        return reviewer.submit(
                "/probe/approve",
                "project=" + project.name() + "&change=" + change.at("/change") + "&revision=" + change.revision());
    }

    private static Visitor signedIn(String subject) {
        Visitor reviewer = new Visitor(SERVICE);
        PROVIDER.nextLogin(subject, "operator", "platform");
        reviewer.signInAtProvider();
        return reviewer;
    }
}
