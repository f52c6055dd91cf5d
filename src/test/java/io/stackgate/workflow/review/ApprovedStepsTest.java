package io.stackgate.workflow.review;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.stack;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Seeded sequences of all that can happen around a gate. The model reads only Git: every step that lands has to have
 * been approved as that step, by enough people, since the last rollback of what it changes, and outside a freeze and a stop.
 */
class ApprovedStepsTest {
    private static final int QUORUM = 2;
    private static final List<String> STACKS = List.of("a", "b");
    private static final List<String> VERSIONS = List.of("v1", "v2", "v3");
    private static final Set<String> SEEN = ConcurrentHashMap.newKeySet();

    private record Step(String stack, String from, String to) {}

    private record Approval(String change, String reviewer, Step step) {}

    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Set<Approval> approvals = new HashSet<>();
    private final List<String> history = new ArrayList<>();
    private final List<Supplier<Reply>> requests = new ArrayList<>();
    private final List<String> story = new ArrayList<>();
    private boolean frozen;
    private boolean stopped;
    private Random random;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("sequences", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyStepThatLandsWasApprovedAsThatStep(int seed) {
        random = new Random(seed);
        VERSIONS.forEach(version -> shop.commit(version + "/web.yaml", deployment("web", version, 1)));
        shop.approve(
                        "first",
                        shop.applyTo("prod", "", SERVICE, stack("a", "v1"), stack("b", "v1"))
                                .proposed())
                .ok();
        history.add(shop.desired("prod"));
        setPolicy();
        for (int i = 0; i < 45; i++) {
            act();
            checkWhatHasLanded();
        }
    }

    @AfterAll
    static void theSequencesReachEveryKindOfOutcome() {
        assertThat(SEEN)
                .contains("apply landed", "rollback landed", "approvals lapsed", "overtaken", "landed on opening");
    }

    private void act() {
        int choice = random.nextInt(20);
        story.add("step " + choice);
        switch (choice) {
            case 0, 1, 2, 3 -> {
                String[] documents = (random.nextInt(3) == 0 ? STACKS : List.of(pick(STACKS)))
                        .stream().map(name -> stack(name, pick(VERSIONS))).toArray(String[]::new);
                request(() -> shop.applyTo("prod", "", documents));
            }
            case 4, 5 -> {
                String query = "rollback?reason=x&to=" + pick(history) + pick(List.of("", "&stack=a", "&stack=b"));
                request(() -> shop.in("prod").post(query));
            }
            case 6, 7 ->
                requests.stream()
                        .skip(random.nextInt(requests.size() + 1))
                        .findFirst()
                        .ifPresent(again -> answered(again.get()));
            case 8, 9, 10 -> pending("stale").or(() -> pending("open")).ifPresent(this::refresh);
            case 11 -> {
                frozen = !frozen;
                setPolicy();
                open(shop::poll);
            }
            case 12 -> {
                stopped = !stopped;
                open(() -> shop.in("prod")
                        .post(stopped ? "stop?reason=x" : "resume")
                        .ok());
            }
            case 13 -> {
                shop.restart();
                shop.poll();
            }
            default ->
                pending("open")
                        .ifPresent(change -> Stream.of("first", "second")
                                .filter(user -> random.nextInt(5) > 0)
                                .forEach(user -> approve(change, user)));
        }
    }

    private void request(Supplier<Reply> request) {
        requests.add(request);
        answered(request.get());
    }

    private void refresh(JsonNode change) {
        Reply refreshed = answered(shop.api().post("changes/" + change.get("id").stringValue() + "/refresh"));
        if (!change.get("approvals").isEmpty()
                && refreshed.at("/state").equals("open")
                && refreshed.json().get("approvals").isEmpty()) {
            SEEN.add("approvals lapsed");
        }
    }

    private void approve(JsonNode change, String user) {
        String id = change.get("id").stringValue();
        String revision = change.get("revision").stringValue();
        if (answered(shop.api().as(user).post("changes/" + id + "/approve?revision=" + revision))
                        .status()
                == 200) {
            stepsOf(revision).forEach(step -> approvals.add(new Approval(id, user, step)));
        }
    }

    private void open(Runnable lifting) {
        lifting.run();
        if (!shop.desired("prod").equals(history.get(history.size() - 1))) {
            SEEN.add("landed on opening");
        }
    }

    private void checkWhatHasLanded() {
        List<String> landed = Stream.iterate(
                        shop.desired("prod"),
                        commit -> !history.contains(commit),
                        commit -> shop.git().parents(commit).get(0))
                .collect(toCollection(ArrayList::new));
        Collections.reverse(landed);
        for (String commit : landed) {
            assertThat(frozen || stopped)
                    .as("something landed while prod was closed: %s", story)
                    .isFalse();
            String change = shop.git().read(commit).getFooterLines("Change").get(0);
            String operation =
                    shop.git().read(commit).getFooterLines("Operation").get(0);
            for (Step step : stepsOf(commit)) {
                assertThat(approvals.stream().filter(given -> given.change.equals(change) && given.step.equals(step)))
                        .as("approvals of %s in Change %s: %s", step, change, story)
                        .hasSizeGreaterThanOrEqualTo(QUORUM);
                approvals.removeIf(given -> operation.equals("rollback") && given.step.stack.equals(step.stack));
            }
            history.add(commit);
            SEEN.add(operation + " landed");
        }
        if (!landed.isEmpty()
                && shop.api().get("changes?state=withdrawn").each("/items", "/ending/overtakenBy").stream()
                        .anyMatch(id -> !id.isEmpty())) {
            SEEN.add("overtaken");
        }
    }

    private List<Step> stepsOf(String commit) {
        BiFunction<String, String, String> bytes =
                (revision, stack) -> shop.git().blob(revision, "materialized/" + stack + "/web/web.yaml");
        return STACKS.stream()
                .map(stack -> new Step(
                        stack, bytes.apply(shop.git().parents(commit).get(0), stack), bytes.apply(commit, stack)))
                .filter(step -> !step.from.equals(step.to))
                .toList();
    }

    private void setPolicy() {
        shop.commit(policy(
                "prod",
                "{approvals: [{required: %d}], freezes: [%s]}"
                        .formatted(QUORUM, frozen ? "{cron: '0 0 * * *', duration: 24h}" : "")));
    }

    private Optional<JsonNode> pending(String state) {
        List<JsonNode> all = shop.api()
                .get("changes?state=" + state)
                .ok()
                .json()
                .get("items")
                .valueStream()
                .toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(pick(all));
    }

    private static Reply answered(Reply reply) {
        assertThat(reply.status()).as(reply.text()).isLessThan(500);
        assertThat(reply.text()).doesNotContain("damaged-state");
        return reply;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
