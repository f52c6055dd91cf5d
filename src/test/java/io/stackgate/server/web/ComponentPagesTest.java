package io.stackgate.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.testing.ThreePlanes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The pages of what an upload has written. */
class ComponentPagesTest {
    private final TestProject project = Service.shared().mirrored().withShop();

    @Test
    void aChangeSpeaksOfWhatIsDeliveredAndNotOfTheDigestsThatPinIt() {
        project.commit(ThreePlanes.files("shop"));
        project.approve("first", upload("prod", "").proposed()).ok();
        project.commit(ThreePlanes.WEB, ThreePlanes.web("shop", "1.5"));
        upload("prod", "").proposed();

        Html.get(project, "first", "/changes/2")
                .ok()
                .says("platform/web: image 1.4 to 1.5")
                .omits("StackTemplate platform:", "files[0].digest");
        Html.get(project, "viewer", "/environments/prod/units/platform/web")
                .ok()
                .says("Kind Component", "Needs platform/settings", "value: north-1")
                .follow("/lineage/")
                .says("Applied to prod", "Component, by", "Change #1, approved by first");
    }

    @Test
    void aValueThatIsBoundIntoASecretIsShownOnlyOnRequest() {
        project.commit(ThreePlanes.files("shop"));
        project.commit(
                Map.of(
                        ThreePlanes.FILE,
                        ThreePlanes.files("shop")
                                .get(ThreePlanes.FILE)
                                .replace("v1/ConfigMap", "v1/Secret")
                                .replace("data.pool", "stringData.pool"),
                        ThreePlanes.PROFILE,
                        ThreePlanes.profile("north-1", 4).replace("poolSize: 4", "poolSize: swordfish"),
                        "platform/settings.yaml",
                        "apiVersion: v1\nkind: Secret\nmetadata: {name: settings, namespace: shop}\nstringData: {pool.size: confighubplaceholder}\n"));
        upload("dev", "&allowSecrets=true").committed();

        for (String page : List.of(
                "units/platform/settings",
                "stacks/platform",
                "stacktemplates/platform",
                "history/" + project.desired("dev"))) {
            Html.get(project, "viewer", "/environments/dev/" + page).ok().omits("swordfish");
        }
        Html.get(project, "viewer", "/environments/dev/stacks/platform").says("pool-size (hidden)", "region north-1");
        assertThat(Html.get(project, "viewer", "/environments/dev/raw/stacks/platform")
                        .reply()
                        .text())
                .contains("swordfish");
    }

    private Reply upload(String environment, String options) {
        return project.api().post("compositions/upload?file=platform&environment=" + environment + options);
    }
}
