package io.stackgate.workflow.review;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An approval covers one step, and only the poller or an action lands it. */
class OldApprovalsTest {
    private static final String ALWAYS =
            "{freezes: [{cron: '0 0 * * *', duration: 24h}], rollback: {duringFreeze: true}}";

    private final TestProject shop = Service.shared().mirrored().withShop();
    private final String start;

    OldApprovalsTest() {
        shop.commit("red/web.yaml", deployment("web", "3.0", 1));
        start = approved(shop.applyTo("prod", "", SERVICE, stack("one", "blue"), stack("two", "blue")))
                .revision();
    }

    @Test
    void aChangeThatALaterOneHasOvertakenEndsAndCannotBeBroughtBack() {
        shop.commit(policy("prod", ALWAYS));
        Reply older = approved(shop.applyTo("prod", "", stack("one", "green")));
        Reply newer = approved(shop.applyTo("prod", "", stack("one", "red")));
        shop.commit(policy("prod", "{}"));
        shop.poll();

        assertThat(shop.change(older).at("/state")).isEqualTo("withdrawn");
        assertThat(shop.change(older).at("/ending/overtakenBy")).isEqualTo(newer.at("/change"));
        assertThat(shop.git().branches("gitopsctr/candidates/")).isEmpty();
        shop.refusal(409, () -> shop.refresh(older), "Change " + newer.at("/change") + " has overtaken it");
        assertThat(shop.applyTo("prod", "", stack("one", "green")).proposed().at("/change"))
                .isNotEqualTo(older.at("/change"));
        assertThat(image("one")).isEqualTo("3.0");
    }

    @Test
    void aChangeThatIsOvertakenOnlyInPartIsStaleAndLosesItsApprovals() {
        shop.commit(policy("prod", ALWAYS));
        Reply both = approved(shop.applyTo("prod", "", stack("one", "green"), stack("two", "green")));
        approved(shop.applyTo("prod", "", stack("one", "red")));
        shop.commit(policy("prod", "{}"));
        shop.poll();

        assertThat(shop.change(both).at("/state")).isEqualTo("stale");
        shop.applyTo("prod", "", stack("one", "green"), stack("two", "green")).proposed();
        assertThat(shop.change(both).json().get("approvals")).isEmpty();
        assertThat(List.of(image("one"), image("two"))).containsExactly("3.0", "1.4");
    }

    @Test
    void aWaitingChangeDoesNotBringBackWhatWasRolledBack() {
        shop.commit(policy("prod", ALWAYS));
        Reply earlier = shop.applyTo("prod", "", stack("one", "green"), stack("two", "green"))
                .proposed();
        Reply waiting = approved(shop.applyTo("prod", "", stack("one", "green")));
        shop.api()
                .as("admin")
                .post("changes/" + earlier.at("/change") + "/approve?overrideFreeze=now&revision=" + earlier.revision())
                .ok();
        approved(shop.in("prod").post("rollback?reason=broken&to=" + start));
        shop.commit(policy("prod", "{}"));
        shop.poll();

        assertThat(shop.change(waiting).at("/blockedBy/0")).contains("rolled back");
        assertThat(shop.refresh(waiting).ok().json().get("approvals")).isEmpty();
        assertThat(image("one")).isEqualTo("1.4");
    }

    @Test
    void norWhatWasTakenBackByAnApply() {
        shop.commit(policy("prod", "{approvals: [{required: 2}]}"));
        Reply waiting = approved(shop.applyTo("prod", "", stack("one", "green"), stack("two", "green")));
        for (String folder : List.of("green", "blue")) {
            shop.approve("second", approved(shop.applyTo("prod", "", stack("one", folder))))
                    .ok();
        }

        shop.refusal(409, () -> shop.approve("second", waiting), "stale");
        assertThat(shop.refresh(waiting).ok().json().get("approvals")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whenAFreezeLiftsAWaitingRollbackLandsFirst(boolean anApprovalComesBeforeThePoll) {
        approved(shop.applyTo("prod", "", stack("one", "green")));
        shop.commit(policy("prod", "{freezes: [{cron: '0 0 * * *', duration: 24h}]}"));
        approved(shop.in("prod").post("rollback?reason=broken&to=" + start));
        Reply later = approved(shop.applyTo("prod", "", stack("one", "red")));
        shop.commit(policy("prod", "{}"));

        if (anApprovalComesBeforeThePoll) {
            shop.approve("second", later).ok();
        } else {
            shop.poll();
        }

        assertThat(image("one")).isEqualTo("1.4");
        assertThat(shop.change(later).at("/state")).isEqualTo("stale");
    }

    @Test
    void noReadLandsAChangeThatIsDue() {
        shop.commit(policy("prod", ALWAYS));
        Reply due = approved(shop.applyTo("prod", "", stack("one", "green")));
        shop.commit(policy("prod", "{}"));
        Map<String, String> before = shop.git().refs();

        Stream.of(
                        "changes",
                        "changes/" + due.at("/change"),
                        "changes/" + due.at("/change") + "/diff",
                        "fleets/status",
                        "health",
                        "environments/prod/controls")
                .forEach(route -> shop.api().as("viewer").get(route).ok());
        Stream.of("", "/changes", "/changes/" + due.at("/change"))
                .forEach(page -> shop.service()
                        .as("viewer")
                        .get("/projects/" + shop.name() + page)
                        .ok());
        shop.approve("viewer", due).refused(403);

        assertThat(shop.git().refs()).isEqualTo(before);
        shop.restart();
        shop.poll();
        assertThat(image("one")).isEqualTo("1.5");
    }

    private Reply approved(Reply proposal) {
        shop.approve("first", proposal.proposed()).ok();
        return proposal;
    }

    private String image(String stack) {
        return shop.show("prod", "materialized/" + stack + "/web/web.yaml")
                .replaceFirst("(?s).*/web:([^\"]+)\".*", "$1");
    }
}
