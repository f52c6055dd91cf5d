package io.stackgate.server.web.page;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.project.controls.ControlRecord;
import io.stackgate.project.controls.Intervention;
import io.stackgate.project.policy.FreezeWindow;
import io.stackgate.project.roles.Person;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageWordsTest {
    private static final Intervention ROLLBACK = new Intervention(
            new Person("local:ada", "ada"),
            "POST resume lifts that 2030-01-01T00:00:00Z",
            Instant.parse("2030-01-07T07:00:00Z"));

    @Test
    void aRouteBecomesALinkAndATimeReadableWhileAQuotationStays() {
        String message = new ControlRecord.Hold(ROLLBACK, "shop", List.of(), List.of()).inWords();
        assertThat(PageWords.plain(message))
                .isEqualTo("Auto-promotion is on hold since the rollback by ada on 7 Jan 2030, 07:00:00 UTC: '"
                        + ROLLBACK.reason() + "'. Resume it on the Controls page.");
        assertThat(PageWords.of(message, new PageLinks("", "shop", "prod")))
                .contains(new PageWords.Piece(
                        "Resume it on the Controls page", "/projects/shop/environments/prod/controls"));
    }

    @Test
    void aFreezeEndsAtItsLocalTime() {
        assertThat(PageWords.plain(
                        new FreezeWindow(Instant.EPOCH, ROLLBACK.time(), List.of(), "Europe/Berlin").untilInWords()))
                .isEqualTo("until Mon 7 Jan, 08:00 in Europe/Berlin");
    }

    @Test
    void whatOnlyLooksLikeATimeStays() {
        assertThat(PageWords.plain("Error: 2030-13-45T00:00:00Z\n  is no date"))
                .isEqualTo("Error: 2030-13-45T00:00:00Z\n  is no date");
    }

    /** Reads the messages where they are written, so that a new or reworded one cannot slip onto a page. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "workflow/write/rules",
                "model/projection",
                "model/state",
                "workflow/write/Inputs.java",
                "workflow/write/Rollback.java",
                "workflow/write/Delete.java",
                "workflow/app/DeployedApp.java",
                "workflow/checks",
                "project/BranchDamage.java"
            })
    void noMessageThatAPageCanShowKeepsAParameterOrARoute(String source) throws IOException {
        Pattern api = Pattern.compile("\\b(POST|DELETE) [a-z]|[ ?][a-z][A-Za-z]+=|curl");
        List<String> messages = new ArrayList<>();
        try (Stream<Path> files = Files.walk(Path.of("src/main/java/io/stackgate", source))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Pattern.compile("\"([^\"\n]*+)\"")
                        .matcher(Files.readString(file))
                        .results()
                        .map(literal -> literal.group(1).replaceAll("%(\\d\\$)?s", "name"))
                        .filter(api.asPredicate())
                        .forEach(messages::add);
            }
        }

        assertThat(messages).isNotEmpty().map(PageWords::plain).noneMatch(api.asPredicate());
    }
}
