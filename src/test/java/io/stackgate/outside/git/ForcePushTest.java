package io.stackgate.outside.git;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Someone rewrites a desired branch behind the service's back, while a Change waits on its old head. */
class ForcePushTest {
    private static final String PROD = "refs/heads/gitopsctr/desired/prod";

    private final TestProject shop = Service.shared().mirrored().withShop();
    private String earlier;
    private String head;
    private Reply waiting;

    @BeforeEach
    void landTwoChangesAndProposeAThird() {
        earlier = land(SERVICE, stack("one", "blue"));
        head = land(stack("two", "blue"));
        waiting = shop.applyTo("prod", "", stack("three", "blue")).proposed();
    }

    @ParameterizedTest
    @CsvSource({
        "materialized/one/web/web.yaml, edited, materialized/one/web",
        "materialized/one/web/more.yaml, added, materialized/one/web",
        "units/one/web.yaml, gone:, stacks/one.yaml",
        "stacks/one.yaml, gone:, units/one/web.yaml",
        "stacks/one.yaml, '<<<<<<< HEAD', stacks/one.yaml",
        "stack-templates/service.yaml, gone:, stacks/one.yaml"
    })
    void damageInAnUnrelatedHistoryIsNamedByPathAndNothingLandsOnIt(String path, String content, String named) {
        String damaged = shop.git().commitOn(List.of(), head, Map.of(path, content));
        shop.git().set(PROD, damaged);

        Reply refusal = shop.refusal(409, () -> shop.applyTo("prod", "", plain("other", "blue")), named);
        Reply approval = shop.approve("first", waiting);

        assertThat(refusal.at("/code")).isEqualTo("damaged-state");
        assertThat(approval.status()).isIn(200, 409);
        // The Change has read the template, so without that it is stale before it is blocked.
        assertThat(shop.change(waiting).at("/blockedBy/0"))
                .contains(
                        path.startsWith("stack-templates/")
                                ? List.of("StackTemplate service changed")
                                : List.of(named, "gitopsctr/desired/prod", "Revert"));
        assertThat(shop.desired("prod")).isEqualTo(damaged);
        for (String route : List.of("", "/status", "/all", "/history")) {
            assertThat(shop.api().get("environments/prod" + route).status())
                    .as(route)
                    .isIn(200, 409);
        }
        shop.apply(plain("web", "blue")).committed();

        shop.git().set(PROD, head);
        assertThat(shop.approve("first", waiting).ok().at("/state")).isEqualTo("landed");
    }

    @Test
    void aRewindStandsOnceAcceptedAndAChangeDoesNotBringBackWhatItDropped() {
        shop.git().set(PROD, earlier);
        assertThat(shop.approve("first", waiting).ok().at("/blockedBy/0")).contains("has lost the commit " + head);
        assertThat(shop.desired("prod")).isEqualTo(earlier);

        shop.acceptDamage();

        assertThat(shop.git().parents(shop.desired("prod"))).containsExactly(earlier);
        assertThat(shop.paths("prod"))
                .contains("stacks/one.yaml", "stacks/three.yaml")
                .doesNotContain("stacks/two.yaml");
        assertThat(shop.damage("prod")).isEmpty();
    }

    @Test
    void aChangeGoesStaleWhenTheNewHistoryLacksWhatItRead() {
        shop.git().set(PROD, shop.git().commitOn(List.of(), null, Map.of("notes.yaml", configMap("notes"))));

        isStaleFor("service");

        shop.git().set(PROD, null);
        isStaleFor("no longer exists");
    }

    @Test
    void sourcesThatArePushedOverADesiredBranchAreNotBuiltOn() {
        shop.git().set(PROD, shop.git().head("main"));

        shop.refusal(422, () -> shop.applyTo("prod", "", plain("other", "blue")), "gitopsctr/desired/prod");
        isStaleFor("gitopsctr/desired/prod");
    }

    private void isStaleFor(String reason) {
        shop.refusal(409, () -> shop.approve("first", waiting), "stale");
        assertThat(shop.change(waiting).at("/blockedBy/0")).contains(reason);
    }

    private String land(String... documents) {
        shop.approve("first", shop.applyTo("prod", "", documents).proposed()).ok();
        return shop.desired("prod");
    }
}
