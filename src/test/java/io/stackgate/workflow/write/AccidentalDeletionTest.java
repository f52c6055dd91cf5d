package io.stackgate.workflow.write;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.stack;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccidentalDeletionTest {
    private static final String APPLY = "apply?sourceRevision=main&partition=shop&file=shop";

    private final TestProject shop = Service.shared().mirrored().withShop();

    AccidentalDeletionTest() {
        shop.commit(Map.of(
                "shop/template.yaml",
                SERVICE,
                "shop/one.yaml",
                stack("one", "blue"),
                "shop/two.yaml",
                stack("two", "blue"),
                "shop/later.yaml",
                "# Nothing yet.\n"));
        shop.in("dev").post(APPLY).committed();
        shop.commit("shop/later.yaml", BareRepository.GONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "# kind: Stack\n", "---\n", "[]"})
    void aFileWithoutADocumentDeletesNothing(String content) {
        shop.commit("shop/two.yaml", content);

        shop.refusal(422, () -> shop.in("dev").post(APPLY), "shop/two.yaml", "Stack two");
        shop.refusal(422, () -> shop.in("dev").post(APPLY + "&allowEmpty=true"), "shop/two.yaml");

        shop.commit("shop/two.yaml", BareRepository.GONE);
        shop.in("dev").post(APPLY).committed();
        assertThat(shop.show("dev", "stacks/two.yaml")).contains("deletion");
    }

    @Test
    void aTemplateGoesOnlyWithItsStacks() {
        shop.apply(stack("three", "blue")).committed();
        String uid = shop.in("dev").get("stacktemplates/service").at("/metadata/uid");
        String emptying = "apply?partition=shop&allowEmpty=true";

        shop.refusal(409, () -> shop.in("dev").delete("stacktemplates/service?uid=" + uid), "one, three, two");
        shop.refusal(409, () -> shop.in("dev").post(emptying), "Stacks use it: three.");

        shop.in("dev")
                .delete("stacks/three?uid=" + shop.in("dev").get("stacks/three").at("/metadata/uid"))
                .committed();
        shop.in("dev").post(emptying).committed();
        assertThat(shop.show("dev", "stack-templates/service.yaml")).contains("deletion");
    }
}
