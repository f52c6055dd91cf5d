package io.stackgate.workflow.automation;

import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a rollback only the rules wait that would undo it, and none brings the abandoned release again. */
class HoldTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneTeamsRollbackHoldsOnlyItsOwnRule(boolean partitioned) {
        Stream.of("shop", "billing").forEach(team -> shop.commit("next/" + team + ".yaml", plain(team, team)));
        String rule = "{from: dev, files: [next/%1$s.yaml]" + (partitioned ? ", partition: %1$s}" : "}");
        shop.commit(policy(
                "staging", "{autoPromotions: [" + rule.formatted("shop") + ", " + rule.formatted("billing") + "]}"));
        shop.commit("billing/web.yaml", deployment("billing", "1", 1));
        shop.apply(plain("billing", "billing")).committed();
        release("shop", "1");
        String good = shop.desired("staging");
        release("shop", "bad");
        shop.in("staging").post("rollback?reason=broken&unit=shop&to=" + good).committed();

        release("billing", "2");
        assertThat(List.of(version("shop"), version("billing"))).containsExactly("1", "2");
        assertThat(shop.in("staging").get("controls").each("/autoPromotions", "/waitsFor"))
                .satisfiesExactly(
                        own -> assertThat(own).contains("on hold"),
                        other -> assertThat(other).isEmpty());

        Client team = shop.in("staging").as("shop-team");
        team.post("resume?partition=billing").refused(403);
        if (partitioned) {
            team.post("resume").ok();
        } else {
            team.post("resume").refused(403);
            shop.in("staging").post("resume").ok();
        }
        release("billing", "3");
        assertThat(List.of(version("shop"), version("billing"))).containsExactly("1", "3");
        assertThat(shop.in("staging").get("controls").at("/autoPromotions/0/waitsFor"))
                .contains("was rolled back");

        release("shop", "fixed");
        assertThat(version("shop")).isEqualTo("fixed");
    }

    private void release(String team, String version) {
        shop.commit(team + "/web.yaml", deployment(team, version, 1));
        shop.apply(plain(team, team)).committed();
        shop.service().bean(AutoPromoter.class).look(shop.project());
    }

    private String version(String team) {
        return shop.show("staging", "materialized/" + team + "/web.yaml")
                .replaceFirst("(?s).*/" + team + ":([^\"]+)\".*", "$1");
    }
}
