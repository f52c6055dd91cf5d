package io.stackgate.workflow.review;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Twenty teams share a template. Each releases, and they are approved in any order: nobody takes back another's release. */
class TwentyTeamsTest {
    private static final List<String> TEAMS =
            IntStream.range(0, 20).mapToObj(i -> "team" + i).toList();

    /** Where a team keeps its version, and what its promotion names. */
    enum Way {
        IN_ITS_MANIFEST,
        IN_ITS_STACK,
        IN_ITS_STACK_WITH_THE_WHOLE_FOLDER
    }

    private final TestProject shop = Service.shared().mirrored().withShop();

    @ParameterizedTest
    @EnumSource
    void allTwentyReleasesArrive(Way way) {
        Map<String, String> files = new HashMap<>(Map.of("template.yaml", SERVICE));
        TEAMS.forEach(team -> files.putAll(Map.of(
                "stacks/" + team + ".yaml", stack(team, team + "/one"),
                team + "/one/web.yaml", deployment(team, "v1", 1),
                team + "/two/web.yaml", deployment(team, "v2", 1))));
        shop.commit(files);
        shop.in("dev")
                .post("apply?sourceRevision=main&file=template.yaml&file=stacks")
                .committed();
        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("promote?from=dev&file=template.yaml&file=stacks")
                                .proposed())
                .ok();

        List<Reply> changes = new ArrayList<>();
        for (String team : TEAMS) {
            String commit = way == Way.IN_ITS_MANIFEST
                    ? shop.commit(team + "/one/web.yaml", deployment(team, "v2", 1))
                    : shop.commit("stacks/" + team + ".yaml", stack(team, team + "/two"));
            String named = "&file=template.yaml&file="
                    + (way == Way.IN_ITS_STACK_WITH_THE_WHOLE_FOLDER ? "stacks" : "stacks/" + team + ".yaml");
            String proven = shop.in("dev")
                    .post("apply?sourceRevision=main" + named)
                    .committed()
                    .revision();
            changes.add(shop.in("prod")
                    .post("promote?from=dev&specificationRevision=" + commit + "&sourceDesiredRevision=" + proven
                            + named)
                    .proposed());
        }
        Collections.shuffle(changes, new Random(way.name().hashCode()));

        for (Reply change : changes) {
            List<String> before = released();
            Reply now = shop.change(change).at("/state").equals("stale")
                    ? shop.refresh(change).ok()
                    : shop.change(change);
            if (now.at("/state").equals("open")) {
                assertThat(now.json().get("unproven")).isEmpty();
                shop.api()
                        .as("first")
                        .post("changes/" + now.at("/id") + "/approve?revision=" + now.revision())
                        .ok();
            }
            assertThat(released()).containsAll(before);
        }

        assertThat(released()).isEqualTo(TEAMS);
        assertThat(shop.api().get("changes?state=open&state=stale").json().get("items"))
                .isEmpty();
    }

    @Test
    void aRefreshTakesBackNoValueThatALaterPromotionHasLanded() {
        String source = template(
                "t",
                "[{name: v, type: string}]",
                "app: " + unitTemplate("Terraform", terraformSpec("{v: {fromParameter: {name: v}}}")));
        shop.commit(Map.of(
                "t.yaml",
                        template(
                                "t",
                                "[{name: size, type: integer}]",
                                "app: "
                                        + unitTemplate(
                                                "Terraform",
                                                terraformSpec(
                                                        "{v: {fromPromotion: {}}, size: {fromParameter: {name: size}}}"))),
                "a1.yaml", core("Stack", "a", "{template: t, parameters: {size: 1}}"),
                "a2.yaml", core("Stack", "a", "{template: t, parameters: {size: 2}}"),
                "b.yaml", core("Stack", "b", "{template: t, parameters: {size: 1}}")));
        prove(source, "a", "one");
        String first = prove(source, "b", "one");
        shop.approve(
                        "first",
                        shop.in("prod")
                                .post(first + "&file=a1.yaml&file=b.yaml")
                                .proposed())
                .ok();
        Reply resize = shop.in("prod").post(first + "&file=a2.yaml").proposed();
        shop.approve(
                        "first",
                        shop.in("prod")
                                .post(prove(source, "b", "two") + "&file=b.yaml")
                                .proposed())
                .ok();

        shop.api()
                .as("first")
                .post("changes/" + resize.at("/change") + "/approve?revision="
                        + shop.refresh(resize).ok().revision())
                .ok();

        assertThat(shop.show("prod", "units/a/app.yaml")).contains("size: 2");
        assertThat(shop.show("prod", "units/b/app.yaml")).contains("v: two");
    }

    /** Returns the start of the request that promotes it. */
    private String prove(String template, String stack, String version) {
        String revision = shop.apply(template, core("Stack", stack, "{template: t, parameters: {v: " + version + "}}"))
                .committed()
                .revision();
        shop.report("dev", stack + "/app", "x").committed();
        return "promote?from=dev&file=t.yaml&sourceDesiredRevision=" + revision;
    }

    private List<String> released() {
        String head = shop.desired("prod");
        return TEAMS.stream()
                .filter(team -> shop.git()
                        .show(head, "materialized/" + team + "/web/web.yaml")
                        .contains(":v2"))
                .toList();
    }
}
