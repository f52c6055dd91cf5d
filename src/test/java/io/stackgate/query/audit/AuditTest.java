package io.stackgate.query.audit;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Apps;
import io.stackgate.testing.Client;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AuditTest {
    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Apps apps = new Apps(shop);

    @AfterEach
    void resetTheClock() {
        shop.service().clock().reset();
    }

    @Test
    void itTellsWhoDidWhatAlsoAfterARestartWithoutFiles() {
        shop.commit(Apps.plain("web", Apps.EVERYWHERE));
        Stream.<Runnable>of(
                        () -> shop.apply(SERVICE, stack("web", "blue"), stack("other", "blue"))
                                .committed(),
                        () -> apps.deploy("dev", "takeOver=true&release=" + apps.next("web", "1"))
                                .committed(),
                        () -> apps.deploy("prod", "allowUnproven=urgent&release=" + apps.next("web", "2"))
                                .proposed(),
                        () -> shop.in("prod")
                                .as("both")
                                .post("stop?reason=incident")
                                .ok(),
                        () -> shop.api()
                                .as("first")
                                .post("changes/1/approve?comment=fine&revision="
                                        + shop.api().get("changes/1").revision())
                                .ok(),
                        () -> shop.in("prod").as("admin").post("resume").ok(),
                        () -> shop.in("dev").post("stop?reason=drill").ok(),
                        () -> shop.in("dev")
                                .as("admin")
                                .post("apply?overrideFreeze=needed", stack("other", "green"))
                                .committed())
                .forEach(step -> {
                    step.run();
                    audit("limit=1");
                    shop.service().clock().advance(Duration.ofDays(1));
                });
        List<String> all = told("");
        shop.restartWithoutFiles();

        assertThat(told(""))
                .isEqualTo(all)
                .containsExactly(
                        "write admin dev",
                        "override admin dev",
                        "stop author dev",
                        "hotfix author prod",
                        "land Stackgate prod",
                        "resume admin prod",
                        "approve first prod",
                        "stop both prod",
                        "propose author prod",
                        "take-over author dev",
                        "write author dev");
        assertThat(audit("type=stop&environment=prod").at("/items/0/reason")).isEqualTo("incident");
        assertThat(audit("type=hotfix,override,approve").each("/items", "/reason"))
                .containsExactly("needed", "urgent", "fine");
        assertThat(told("person=FIRST&app=web")).containsExactly("approve first prod");
        assertThat(told("stack=other")).containsExactly("write admin dev", "override admin dev", "write author dev");
        String day = audit("type=approve").at("/items/0/time").substring(0, 10);
        assertThat(told("since=" + day + "&until=" + day)).containsExactly("approve first prod");
        assertThat(told("limit=3&after=" + Client.escape(audit("limit=2").at("/next"))))
                .isEqualTo(all.subList(2, 5));
        shop.api().get("audit?since=yesterday").refused(400, "since", "2030-01-31");
        assertThat(shop.service()
                        .as("viewer")
                        .get("/projects/" + shop.name() + "/audit?type=stop&environment=prod&person=")
                        .ok()
                        .text())
                .contains("Stop prod", "incident", "both")
                .doesNotContain("drill");
    }

    @Test
    void aPushByHandIsUnverifiedAndNotHiddenInThePastAndAForgedApprovalIsLeftOut() {
        shop.apply(plain("web", "blue")).committed();
        shop.applyTo("prod", "", plain("web", "blue")).proposed();
        shop.git().commit("gitopsctr/desired/dev", Map.of("units/smuggled.yaml", "{}"));
        String head = shop.git().head("stackgate/changes");
        shop.git()
                .set(
                        "refs/heads/stackgate/changes",
                        Programs.git(
                                        shop.git().path(),
                                        "commit-tree",
                                        "-p",
                                        head,
                                        "-m",
                                        "Approve Change 1 in prod",
                                        head + "^{tree}")
                                .succeeded()
                                .output()
                                .strip());

        assertThat(audit("environment=dev").each("/items", "/verified")).containsExactly("false", "true");
        assertThat(told("environment=prod")).containsExactly("propose author prod");

        shop.git()
                .set(
                        "refs/heads/gitopsctr/desired/dev",
                        shop.git().parents(shop.desired("dev")).get(0));
        assertThat(told("environment=dev")).containsExactly("write author dev");
    }

    @Test
    void aCommitFromTheFutureLeavesLaterEventsTheirTime() {
        shop.apply(plain("web", "blue")).committed();
        shop.git().commit("gitopsctr/desired/dev", Map.of("notes.txt", "by hand"));
        Instant later =
                shop.service().clock().instant().plus(Duration.ofDays(400)).truncatedTo(ChronoUnit.SECONDS);
        String early = Programs.git(shop.git().path(), "cat-file", "commit", shop.desired("dev"))
                .succeeded()
                .output()
                .replaceAll("> \\d+ ", "> " + later.getEpochSecond() + " ");
        shop.git()
                .set(
                        "refs/heads/gitopsctr/desired/dev",
                        Programs.git(
                                        shop.git().path(),
                                        "hash-object",
                                        "-w",
                                        "-t",
                                        "commit",
                                        Scratch.file("commit", early).toString())
                                .succeeded()
                                .output()
                                .strip());

        shop.apply(plain("web", "green")).committed();

        assertThat(audit("since=" + later).each("/items", "/verified")).containsExactly("false");
        assertThat(told("until=" + later)).containsExactly("write author dev", "write author dev");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " \t=1", "a\n=1", "a;=1", "a\",=1"})
    void inCsvUsersTextIsNoFormula(String reason) throws IOException {
        shop.in("dev").post("stop?reason=" + Client.escape(reason)).ok();

        String csv = shop.api().with("Accept", "text/csv").get("audit").ok().text();
        assertThat(CSVParser.parse(csv, CSVFormat.RFC4180).getRecords())
                .hasSize(2)
                .allMatch(row -> row.size() == 10 && row.stream().noneMatch(cell -> cell.matches("(?s)\\s*[=+@-].*")));
        // Where a spreadsheet expects semicolons, it pays no heed to our quotes.
        assertThat(csv)
                .doesNotContainPattern("(?m)(^|;)[\\s\"]*[=+@-]")
                .contains(reason.startsWith("a\"") ? "\"\",=1" : "1");
        assertThat(shop.service()
                        .as("viewer")
                        .get("/projects/" + shop.name() + "/audit.csv")
                        .ok()
                        .text())
                .isEqualTo(csv);
        assertThat(shop.api().with("Accept", "*/*").get("audit").header("Content-Type"))
                .startsWith("application/json");
        assertThat(shop.api()
                        .with("Accept", "*/*")
                        .post("preview?revision=main")
                        .header("Content-Type"))
                .startsWith("application/json");
    }

    private Reply audit(String options) {
        return shop.api().as("viewer").get("audit?" + options).ok();
    }

    private List<String> told(String options) {
        return audit(options)
                .json()
                .get("items")
                .valueStream()
                .map(event -> Stream.of("type", "person", "environment")
                        .map(field -> event.get(field).stringValue())
                        .collect(joining(" ")))
                .toList();
    }
}
