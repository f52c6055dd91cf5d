package io.stackgate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Reply;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The limits that a setting gives, set so low that little reaches them. */
class LimitSettingsTest {
    private static final int UNITS = 24;
    private static final BareRepository REMOTE = BareRepository.create();
    private static PackagedService service;

    @BeforeAll
    static void start() throws IOException {
        Map<String, String> files = new HashMap<>(Documents.project());
        IntStream.range(0, UNITS)
                .forEach(i -> files.put(
                        "large" + i + "/a.yaml",
                        Documents.configMap("c" + i) + "data: {v: " + "x".repeat(900_000) + "}\n"));
        REMOTE.commit("main", files);
        service = PackagedService.fromClasses(
                Map.of(),
                List.of(
                        "--stackgate.projects.shop.remote=" + REMOTE.path(),
                        "--stackgate.limits.payloads=16MB",
                        "--stackgate.limits.specs=8MB",
                        "--stackgate.limits.documents=14MB",
                        "--stackgate.limits.resources=20000"));
    }

    @AfterAll
    static void stop() {
        if (service != null) {
            service.close();
        }
    }

    @Test
    void thePayloadsOfOneRequestCountTogether() {
        Map<String, String> before = REMOTE.refs();

        apply(UNITS, i -> Documents.plain("own" + i, "large" + i)).refused(413, "payloads", "16 MiB");

        assertThat(REMOTE.refs()).isEqualTo(before);
    }

    @Test
    void aPayloadThatUnitsShareCountsOnce() {
        apply(UNITS, i -> Documents.plain("shared" + i, "large0")).committed();
    }

    @Test
    void stacksThatRepeatTooMuchAreRefusedButThoseThatDoNotChangeCountNothing() {
        String template = Documents.template(
                "wide",
                "[]",
                "u: "
                        + Documents.unitTemplate(
                                "Terraform", Documents.terraformSpec("{v: " + "x".repeat(1 << 20) + "}")));
        IntFunction<String> documents =
                i -> i == 0 ? template : Documents.core("Stack", "wide" + i, "{template: wide}");

        assertThat(apply(2000, documents)
                        .refused(413, "would write", "8 MiB", "stackgate.limits.specs")
                        .json()
                        .get("errors"))
                .hasSize(1);
        apply(6, documents).committed();
        apply(11, documents).committed();
        apply(18, documents).refused(413, "stackgate.limits.documents");
    }

    @Test
    void stacksCountWithTheUnitsOfTheirTemplate() {
        String unit = Documents.unitTemplate("Terraform", Documents.terraformSpec("{}"));
        String template = Documents.template(
                "t",
                "[]",
                IntStream.range(0, 200).mapToObj(i -> "u" + i + ": " + unit).toArray(String[]::new));

        apply(101, i -> i == 0 ? template : Documents.core("Stack", "s" + i, "{template: t}"))
                .refused(413, "20100 Stacks and Units");
    }

    private static Reply apply(int count, IntFunction<String> document) {
        return service.as("author")
                .post(
                        "/api/v1/projects/shop/environments/dev/apply?sourceRevision=main",
                        IntStream.range(0, count).mapToObj(document).collect(joining("---\n")));
    }
}
