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
        Html.post(shop, "author", "/environments/prod/deploy", "release", "web/2", "confirm", "true");

        Html.get(shop, "first", "/changes/1").says("Proven in dev", "Release 2, from the commit");
        Html.get(shop, "author", "").says("Change 1 is open");
    }

    @Test
    void anEarlierReleaseIsRestoredAndANewOneMadeFromItsPage() {
        Html.get(shop, "author", "/apps/web").says("Runs here", "Restore");

        Html.post(shop, "author", "/environments/dev/restore", "release", "web/1", "reason", "slow", "confirm", "true");

        assertThat(apps.rendered("dev", "web")).contains("web:2");
        Html.get(shop, "viewer", "/apps/web").says("Rolled back").omits("Restore", "Make a Release");
        Html.post(shop, "author", "/environments/prod/deploy", "release", "web/2")
                .is(409)
                .says("rolled back in dev", "Reason for a hotfix");
        Html.post(shop, "author", "/apps/web", "revision", "nowhere").is(422).says("nowhere");
    }
}
