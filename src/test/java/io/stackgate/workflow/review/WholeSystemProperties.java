package io.stackgate.workflow.review;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Pipelines;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import tools.jackson.databind.JsonNode;

/** Random sequences of everything that a team does, held against a small model of what review must guarantee. */
class WholeSystemProperties {
    private static final int QUORUM = 2;
    private static final List<String> STACKS = List.of("a", "b");

    @Property(seed = "6", tries = 4, shrinking = ShrinkingMode.OFF)
    void theGraphStaysValidAndProdMovesOnlyWithItsQuorum(@ForAll long seed) {
        Team team = new Team(new Random(seed));
        for (int step = 0; step < 70; step++) {
            team.step();
        }
        assertThat(team.done)
                .as("the sequence must reach each kind of step")
                .contains("apply", "receipt", "promote", "landing", "rollback");
    }

    private static final class Team {
        final TestProject shop = Service.shared().mirrored().withShop();
        final Random random;
        final Set<String> done = new HashSet<>();

        /** The model: who has approved which Change, as this test remembers it. */
        final Map<String, Set<String>> approvers = new HashMap<>();

        Team(Random random) {
            this.random = random;
            shop.commit(policy("prod", "{approvals: [{required: " + QUORUM + "}], evidenceScope: promoted}"));
            shop.apply(SERVICE, Pipelines.PAIR).committed();
        }

        void step() {
            String before = shop.desired("prod");
            String environment = pick(List.of("dev", "dev", "prod"));
            switch (random.nextInt(12)) {
                case 0, 1 -> note("apply", shop.applyTo(environment, "", documents()));
                case 2, 3 -> receipt(environment);
                case 4, 5 -> note("promote", shop.promote("dev", "prod", "", documents()));
                case 6 -> rollback(environment);
                case 7 -> delete(environment);
                default -> review();
            }
            assertThat(shop.damage("dev")).isEmpty();
            assertThat(shop.damage("prod")).isEmpty();
            String after = shop.desired("prod");
            if (before != null && !before.equals(after)) {
                String change = shop.git().read(after).getFooterLines("Change").get(0);
                assertThat(shop.git().parents(after)).containsExactly(before);
                assertThat(approvers.remove(change))
                        .hasSizeGreaterThanOrEqualTo(QUORUM)
                        .doesNotContain("author");
                done.add("landing");
            } else if (before == null && after != null) {
                assertThat(shop.paths("prod")).containsExactly("environment.yaml");
            }
        }

        String[] documents() {
            return switch (random.nextInt(4)) {
                case 0 -> new String[] {Pipelines.PAIR, Pipelines.pair("pair", random.nextInt(2))};
                case 1 -> new String[] {SERVICE, stack(pick(STACKS), pick(List.of("blue", "green")))};
                default -> new String[] {plain("web" + random.nextInt(3), pick(List.of("blue", "green")))};
            };
        }

        void receipt(String environment) {
            for (String unit : shop.in(environment).get("status?state=READY").each("/units", "/address")) {
                note("receipt", shop.report(environment, unit, "url" + random.nextInt(2)));
            }
        }

        void rollback(String environment) {
            List<String> history = shop.in(environment).get("history?limit=4").each("/items", "/revision");
            for (String scope : history.size() < 2
                    ? List.<String>of()
                    : List.of("&stack=" + pick(STACKS), "&unit=web" + random.nextInt(3), "")) {
                note(
                        "rollback",
                        shop.in(environment)
                                .post("rollback?reason=x&to=" + pick(history.subList(1, history.size())) + scope));
            }
        }

        void delete(String environment) {
            String route = pick(List.of("stacks/b", "units/web0"));
            note(
                    "delete",
                    shop.in(environment)
                            .delete(route + "?uid="
                                    + shop.in(environment).get(route).at("/metadata/uid")));
        }

        void review() {
            List<JsonNode> pending = shop.api()
                    .get("changes?state=open&state=stale&limit=2")
                    .json()
                    .get("items")
                    .valueStream()
                    .toList();
            if (pending.isEmpty()) {
                return;
            }
            JsonNode change = pick(pending);
            String id = change.get("id").stringValue();
            String user = pick(List.of("first", "second", "admin", "first", "second", "author"));
            if (change.get("state").stringValue().equals("stale")) {
                Reply refreshed = note("refresh", shop.api().post("changes/" + id + "/refresh"));
                if (refreshed.status() == 200
                        && refreshed.json().get("approvals").isEmpty()) {
                    approvers.remove(id);
                }
            } else if (random.nextInt(12) == 0) {
                note("reject", shop.api().as("second").post("changes/" + id + "/reject"));
                approvers.remove(id);
            } else if (note(
                                    "approve",
                                    shop.api()
                                            .as(user)
                                            .post("changes/" + id + "/approve?revision="
                                                    + change.get("revision").stringValue()))
                            .status()
                    == 200) {
                approvers.computeIfAbsent(id, unused -> new HashSet<>()).add(user);
            }
        }

        /** A refusal is fine, but not a failure, and not a result that only the last line of defence has caught. */
        Reply note(String kind, Reply reply) {
            assertThat(reply.status()).as(reply.text()).isLessThan(500);
            assertThat(reply.text()).doesNotContain("would not be a valid desired state", "damaged-state");
            if (reply.status() < 300) {
                done.add(kind);
            }
            return reply;
        }

        <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
