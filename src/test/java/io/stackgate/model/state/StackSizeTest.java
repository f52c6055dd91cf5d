package io.stackgate.model.state;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.model.desired.Stack;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackSizeTest {
    private final TestProject shop = Service.shared().mirrored().withShop();

    /** An estimate above the truth would refuse what fits, and one far below it would refuse late. */
    @ParameterizedTest
    @CsvSource({"yaml, 1", "yaml, 20", "json, 1", "json, 20"})
    void theSmallestStacksAreALittleLargerThanForeseen(String format, int units) {
        shop.commit("gitopsctr.yaml", core("Project", "shop", "{effectLease: null, writeFormat: " + format + "}"));
        String[] members = IntStream.range(0, units)
                .mapToObj(i -> "u" + i + ": " + unitTemplate("Terraform", terraformSpec("{}")))
                .toArray(String[]::new);

        shop.apply(template("t", "[]", members), core("Stack", "s", "{template: t}"))
                .committed();

        long written = shop.paths("dev").stream()
                .filter(path -> path.startsWith("stacks/") || path.startsWith("units/"))
                .mapToLong(path -> shop.show("dev", path).length())
                .sum();
        Stack stack = shop.project()
                .recent()
                .environment("dev")
                .desired()
                .stack("s")
                .orElseThrow()
                .value();
        assertThat(StackSize.leastBytes(stack.plannedUnits().values())).isBetween(written / 2, written);
    }
}
