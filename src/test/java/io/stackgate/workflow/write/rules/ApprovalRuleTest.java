package io.stackgate.workflow.write.rules;

import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.model.resource.Family;
import io.stackgate.project.roles.Person;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.workflow.write.Delete;
import io.stackgate.workflow.write.LandingAttempt;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApprovalRuleTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    /** Approvers are parted by blanks, and each one's groups by a plus. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [{groups: [sre]}, {groups: [pay]}]                   | sre+pay             | false
            [{groups: [sre]}, {groups: [pay]}]                   | sre+pay sre         | true
            [{groups: [sre]}, {groups: [pay]}]                   | sre+pay other       | false
            [{groups: [sre]}, {groups: [sre]}]                   | sre                 | false
            [{groups: [sre], required: 2}, {groups: [pay]}]      | sre+pay sre         | false
            [{groups: [sre], required: 2}, {groups: [pay]}]      | sre+pay sre sre     | true
            [{groups: [a, b]}, {groups: [a, c]}, {groups: [a]}]  | a b+c b             | true
            [{groups: [sre]}, {required: 1}]                     | sre                 | true
            """)
    void onePersonMeetsAtMostOneRuleWithGroups(String rules, String approvers, boolean met) {
        shop.commit(policy("prod", "{approvals: " + rules + "}"));
        LandingAttempt.Review review = new LandingAttempt.Review(
                "1",
                Stream.of(approvers.split(" "))
                        .map(groups -> List.of(groups.split("\\+")))
                        .toList(),
                List.of(""));
        LandingAttempt attempt = new LandingAttempt(
                shop.project().latest().environment("prod"),
                new Delete(Family.STACK, "one", "uid"),
                Person.local("author"),
                Optional.empty(),
                List.of(),
                null,
                Optional.of(review),
                Instant.EPOCH);

        assertThat(new ApprovalRule().atLanding(attempt).isEmpty()).isEqualTo(met);
    }

    @Test
    void aPartitionThatNothingIsInIsNamedOnTheChangeAndInHealth() {
        shop.commit(policy("prod", "{approvals: [{required: 2, partitions: [biling]}]}"));
        Reply change =
                shop.applyTo("prod", "&partition=billing", plain("web", "blue")).proposed();

        assertThat(shop.change(change).at("/warnings/0")).contains("'biling'", "Did you mean 'billing'?");
        assertThat(shop.health().at("/problems/0")).contains("prod", "'biling'");

        shop.commit(policy("prod", "{approvals: [{required: 2, partitions: [billing]}]}"));
        assertThat(shop.change(change).json().get("warnings")).isEmpty();
        assertThat(shop.health().at("/status")).isEqualTo("UP");
    }
}
