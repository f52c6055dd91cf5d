package io.stackgate.server.web;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.stack;

import io.stackgate.testing.Client;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;

/** What the dashboard's tests look at. */
final class Shop {
    static final String MARKUP = "<img src=x onerror=alert(1)><script>alert(2)</script>[[${7*7}]]";

    /** Holds the demo, and is never written to. */
    static final Service DEMO = Service.withUsers();

    private Shop() {}

    /** The Stack web runs 1.4 in prod. Change 2 promotes 1.5 from dev. */
    static TestProject withOpenChange(String message) {
        TestProject project = Service.shared().mirrored().withShop();
        project.apply(SERVICE, stack("web", "blue")).committed();
        project.approve(
                        "first",
                        project.promote("dev", "prod", "", SERVICE, stack("web", "blue"))
                                .proposed())
                .ok();
        project.apply(stack("web", "green")).committed();
        project.promote("dev", "prod", "&message=" + Client.escape(message), stack("web", "green"))
                .proposed();
        return project;
    }

    static String candidate(TestProject project) {
        return project.api().get("changes/2").ok().revision();
    }

    /** Lands other files in prod by way of the template, which makes Change 2 stale. */
    static void overtake(TestProject project) {
        project.commit("blue/web.yaml", deployment("web", "1.4.1", 2));
        project.approve("second", project.applyTo("prod", "", SERVICE).proposed())
                .ok();
    }
}
