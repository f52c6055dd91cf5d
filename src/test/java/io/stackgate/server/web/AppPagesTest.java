package io.stackgate.server.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Apps;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AppPagesTest {
    private final TestProject shop = Service.shared().mirrored().withShop();
    private final Apps apps = new Apps(shop);

    @BeforeEach
    void release() {
        shop.commit(Apps.plain("web", Apps.EVERYWHERE));
        Stream.of("2", "3")
                .forEach(version -> apps.deploy("dev", "release=" + apps.next("web", version))
                        .committed());
    }

    @Test
    void anAppIsPromotedFromTheProjectsPageByWayOfThePreview() {
        Html.get(shop, "author", "")
                .says("Apps", "Release 2", "Promote")
                .omits("Stack ", "Stacks", "template", "partition");
        Html.get(shop, "viewer", "").says("is ready to come here");

        Html.post(shop, "author", "/environments/prod/deploy", "release", "web/2")
                .ok()
                .says("Proven in dev", "Release 2, from the commit");
        assertThat(shop.git().branches("gitopsctr/candidates/")).isEmpty();
        Html.post(shop, "author", "/environments/prod/deploy", "release", "web/2")
                .confirm()
                .followRedirect();

        Html.get(shop, "first", "/changes/1").says("Proven in dev", "Release 2, from the commit");
        Html.get(shop, "author", "").says("Change 1 is open");
    }

    @Test
    void anEarlierReleaseIsRestoredAndANewOneMadeFromItsPage() {
        Html.get(shop, "author", "/apps/web").says("Runs here", "Restore");

        Html.post(shop, "author", "/environments/dev/restore", "release", "web/1", "reason", "slow")
                .confirm()
                .followRedirect();

        assertThat(apps.rendered("dev", "web")).contains("web:2");
        Html.get(shop, "viewer", "/apps/web").says("Rolled back").omits("Restore", "Make a Release");
        Html.post(shop, "author", "/environments/prod/deploy", "release", "web/2")
                .is(409)
                .says("rolled back in dev", "Reason for a hotfix");
        Html.post(shop, "author", "/apps/web", "revision", "nowhere").is(422).says("nowhere");
    }

    @Test
    void aPersonReportsACheckWhoseTextStaysTextOnTheAppTheChangeAndTheLineage() {
        shop.commit(
                Apps.file(
                        "web",
                        "plain: {path: 'apps/{app}', paths: [web.yaml, '{environment}.yaml']}\nenvironments: {dev: {checks: [{name: qa, reported: {}}]}, prod: {}}"));
        String check = "/environments/dev/checks/web/qa";
        Html.get(shop, "author", "").says("Checking", "qa");
        Html.get(shop, "viewer", check)
                .says("waits for a report", "Is it live?")
                .omits("It has passed", "start its checks");

        Html.post(
                shop,
                "runner",
                check,
                "release",
                "2",
                "passed",
                "true",
                "assumeLive",
                "true",
                "summary",
                "<i>looks</i> right");
        apps.deploy("prod", "app=web").proposed();
        Stream.of(check, "/changes/1", "/environments/dev/lineage/web/app")
                .forEach(path -> Html.get(shop, "first", path).says("Passed", "<i>looks</i> right", "runner"));

        Html.post(shop, "author", check, "release", "2");
        Html.get(shop, "first", "/changes/1").says("qa has not run yet in dev").omits("Proven in dev");
    }

    @Test
    void anAppIsRemovedFromOneEnvironmentByWayOfAPreview() {
        Html.get(shop, "viewer", "/apps/web").omits("Remove");
        String head = shop.desired("dev");
        Html preview = Html.get(shop, "author", "/apps/web")
                .omits("Remove from prod")
                .follow("dev/remove?")
                .says("Remove App web from dev")
                .preview()
                .says("Remove now");
        assertThat(shop.desired("dev")).isEqualTo(head);
        preview.confirm().followRedirect().says("Remove the App web from dev");
        assertThat(shop.show("dev", "stacks/web.yaml")).contains("deletion:");
        Html.get(shop, "author", "/apps/web").omits("Remove from dev");
    }
}
