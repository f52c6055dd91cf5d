package io.stackgate.workflow.write.proof;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.environmentPath;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.policy;
import static io.stackgate.testing.Documents.terraform;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.MovableClock;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SoakTimeTest {
    private static final String WEB = plain("web", "blue");

    private final TestProject shop = Service.shared().mirrored().withShop();
    private final MovableClock clock = shop.service().clock();

    SoakTimeTest() {
        shop.commit(policy("staging", "{soak: 30m}"));
    }

    @AfterEach
    void resetClock() {
        clock.reset();
    }

    @Test
    void theSoakStartsWithTheLastReceipt() {
        shop.apply(terraform("db", "{}"), WEB).committed();
        pass(60);
        Instant reported = clock.instant();
        shop.report("dev", "db", "one").committed();
        pass(29);

        Reply early = shop.refusal(409, () -> promote(""), "soak of 30m in dev", "Promote again at");
        assertThat(Instant.parse(early.at("/readyAt")))
                .isBetween(reported.plus(Duration.ofMinutes(30)), reported.plus(Duration.ofMinutes(31)));
        shop.refusal(409, () -> promote("&dryRun=true"), "soak");
        shop.report("dev", "db", "one").unchanged();
        pass(2);
        promote("").committed();
    }

    @Test
    void onlyWhatHasToBeProvenHasToSoak() {
        shop.apply(WEB).committed();
        pass(31);
        shop.apply(plain("other", "green")).committed();
        shop.refusal(409, () -> promote(""), "soak");

        shop.commit(policy("staging", "{soak: 30m, evidenceScope: promoted}"));
        promote("").committed();
        shop.refusal(409, () -> shop.promote("dev", "staging", "", plain("other", "green")), "soak");
    }

    @Test
    void anEarlierRevisionSoakedOnlyUntilItWasReplaced() {
        String brief = shop.apply(plain("web", "green")).committed().revision();
        pass(5);
        String lasting = shop.apply(WEB).committed().revision();
        pass(31);
        shop.apply(plain("web", "green")).committed();

        shop.refusal(409, () -> promote("&sourceDesiredRevision=" + brief), "replaced there sooner");
        promote("&sourceDesiredRevision=" + lasting).committed();
    }

    @Test
    void theTimeUnderReviewDoesNotCount() {
        shop.commit(
                environmentPath("dev"),
                core(
                        "Environment",
                        "dev",
                        "{changeGate: pullRequest, promotionPolicy: {minimumEvidence: materialized}}"));
        Reply change = shop.apply(WEB).proposed();
        pass(60);
        shop.approve("first", change).ok();

        shop.refusal(409, () -> promote(""), "soak");
        pass(31);
        promote("").committed();
    }

    @Test
    void aClockThatJumpsAheadPassesNoSoak() {
        shop.apply(WEB).committed();
        clock.jump(Duration.ofDays(365));

        shop.refusal(409, () -> promote(""), "soak");
        shop.restart();
        shop.refusal(409, () -> promote(""), "soak");
    }

    @ParameterizedTest
    @CsvSource({"365, false", "365, true", "-365, false", "-365, true"})
    void aCommitWithAWrongDateSoaksForAsLongAsAnyOther(int daysOff, boolean restart) {
        shop.apply(plain("web", "green")).committed();
        pass(60);
        clock.jump(Duration.ofDays(daysOff));
        shop.apply(plain("other", "green")).committed();
        shop.apply(WEB).committed();
        clock.jump(Duration.ofDays(-daysOff));
        if (restart) {
            shop.restart();
        }

        Reply early = shop.refusal(409, () -> promote(""), "soak");
        assertThat(Instant.parse(early.at("/readyAt"))).isBefore(clock.instant().plus(Duration.ofMinutes(31)));
        pass(31);
        promote("").committed();
    }

    @Test
    void aRestartDoesNotBeginTheSoakAnew() {
        shop.apply(WEB).committed();
        pass(31);
        shop.restart();

        promote("").committed();
    }

    @Test
    void aClockThatJumpsBackDoesNotStopTheMirror() {
        shop.in("dev").get("status").ok();
        clock.jump(Duration.ofDays(-365));
        shop.commit(environmentPath("lab"), core("Environment", "lab", "{}"));

        shop.in("lab").get("controls").ok();
    }

    private Reply promote(String options) {
        return shop.promote("dev", "staging", options, WEB);
    }

    private void pass(int minutes) {
        clock.advance(Duration.ofMinutes(minutes));
    }
}
