package io.stackgate.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Documents;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What certification newly finds, on a Change's page and in the previews of forms. */
class NewFindingsTest {
    private static final String REFUSE_NEW = "{certification: refuse-new}";
    private static final String MESSAGE = "unprovided Secret default login";

    private final TestProject project = Service.shared().mirrored().withShop();

    private Html preview(String environment, String unit) {
        return Html.post(
                project,
                "author",
                "/environments/" + environment + "/apply",
                "documents",
                unit,
                "sourceRevision",
                "main");
    }

    @Test
    void aChangeShowsEachFindingOnceAndWhetherItBlocks() {
        Html page = preview("prod", Platform.needy(project, "login"))
                .says("1 new finding Not blocking", MESSAGE)
                .confirm()
                .followRedirect()
                .says("1 new finding Not blocking", "needy Pod default/app", "Deliver the Secret default/login too")
                .omits("The Policy refuses");

        project.commit(Documents.policy("prod", REFUSE_NEW));
        assertThat(page.update()
                        .ok()
                        .says("1 new finding Blocking", "It needs 1 approval", "The Policy refuses 1 new finding.")
                        .text())
                .containsOnlyOnce(MESSAGE);
        Html.get(project, "viewer", "/changes")
                .says("The Policy refuses 1 new finding.")
                .omits(MESSAGE);

        project.commit(Documents.policy("prod", "{certification: refuse-new, suppliedByCluster: [{kind: Secret}]}"));
        page.update().ok().omits("new finding");
    }

    @Test
    void aPreviewWarnsThatTheChangeWouldBeBlocked() {
        project.commit(Documents.policy("prod", REFUSE_NEW));
        preview("prod", Platform.needy(project, "login"))
                .ok()
                .says("1 new finding Blocking", MESSAGE, "Propose this Change");
        preview("prod", Documents.plain("web", "blue")).ok().omits("new finding");
    }

    @Test
    void aRefusedPreviewListsEveryFindingOnce() {
        project.commit(Documents.policy("dev", REFUSE_NEW));
        Html page = preview("dev", Platform.needy(project, Platform.secrets(60)))
                .is(422)
                .says("60 new findings Refused", "suppliedByCluster", "needy Pod default/app")
                .says(Platform.secrets(60))
                .omits("takes effect at once", "The preview appears here");
        assertThat(page.text()).containsOnlyOnce("unprovided Secret default key000");
    }

    @Test
    void markupInAFindingStaysText() {
        Html preview = preview("prod", Platform.needy(project, Shop.MARKUP));
        assertThat(List.of(preview, preview.confirm().followRedirect()))
                .allSatisfy(page -> assertThat(page.says("unprovided Secret default " + Shop.MARKUP)
                                .reply()
                                .text())
                        .doesNotContain("<img src=x", "<script>"));
    }
}
