package io.stackgate.workflow.app;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.transfer.ListedAddress;
import io.stackgate.testing.Allowed;
import io.stackgate.testing.Apps;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.GitHttpServer;
import io.stackgate.testing.ScriptedWorld;
import io.stackgate.testing.Service;
import io.stackgate.testing.Setup;
import io.stackgate.testing.Site;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The pushes that the manual states for each step, as a Git host counts them. */
class ReleaseCostTest {
    private GitHttpServer host;
    private TestProject shop;
    private Apps apps;

    @BeforeEach
    void start() throws IOException {
        host = new GitHttpServer();
    }

    @AfterEach
    void stop() {
        if (host != null) {
            host.close();
        }
    }

    @Test
    void aReleaseReachesAGatedProdInFivePushes() {
        mirror(Allowed.NOTHING);
        shop.commit(Apps.plain("web", Apps.EVERYWHERE));

        assertThat(pushesOf(() -> {
                    apps.release("web", "").is(201);
                    apps.deploy("dev", "app=web").committed();
                    apps.deploy("staging", "app=web").committed();
                    shop.approve("first", apps.deploy("prod", "app=web").proposed())
                            .ok();
                }))
                .isEqualTo(5);
        assertThat(apps.running("prod", "web")).isEqualTo("1");
    }

    @Test
    void aDeliveryCostsTwo(@TempDir Path folder) throws IOException {
        mirror(ScriptedWorld.in(folder).allowed());
        shop.apply(ScriptedWorld.thing("one")).committed();

        assertThat(pushesOf(() -> shop.run("dev", "converge", "clean"))).isEqualTo(2);
    }

    @Test
    void aCheckThatTheServiceRunsCostsTwoAndAReportOne() {
        try (Site site = new Site()) {
            site.serve("/", 200, "fine");
            mirror(Allowed.NOTHING.checking("dev", new ListedAddress(site.url(), null)));
            shop.commit(Apps.plain(
                    "web",
                    "environments: {dev: {assumeLive: true, checks: [{name: e2e, reported: {}}, {name: smoke, http: {url: '%s/'}}]}}"
                            .formatted(site.url())));
            apps.release("web", "").is(201);

            assertThat(pushesOf(() -> {
                        apps.deploy("dev", "app=web").committed();
                        apps.awaitCheck("dev", "web", "smoke", "passed");
                    }))
                    .isEqualTo(1 + 2);
            assertThat(pushesOf(
                            () -> apps.report("dev", "web", "e2e", "1", true).ok()))
                    .isOne();
        }
    }

    private void mirror(Allowed allowed) {
        BareRepository remote = BareRepository.create();
        shop = Service.shared()
                .mirrored(
                        remote,
                        new Setup(host.publish(remote))
                                .login(GitHttpServer.LOGIN)
                                .allowing(allowed)
                                .build())
                .withShop();
        apps = new Apps(shop);
    }

    private int pushesOf(Runnable work) {
        host.requests().clear();
        work.run();
        return Collections.frequency(host.requests(), "POST git-receive-pack");
    }
}
