package io.stackgate.kinds.kubernetes.render;

import static java.util.stream.Collectors.joining;

import io.stackgate.testing.Documents;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.stream.Stream;

/** A project in which one Unit, web, is rendered. */
record Rendering(TestProject shop) {
    static Rendering with(String... programs) {
        Stream.of(programs).forEach(Programs::require);
        return new Rendering(Service.shared().mirrored().withShop());
    }

    static String unit(String path, String materialize) {
        return Documents.unit(
                "KubernetesManifests", "web", "{source: {path: " + path + "}, materialize: {" + materialize + "}}");
    }

    static String chart(String name, String more) {
        return "apiVersion: v2\nname: " + name + "\nversion: 1.0.0\n" + more;
    }

    Reply apply(String path, String materialize) {
        return shop.apply(unit(path, materialize));
    }

    Reply refuse(int status, String path, String materialize, String... words) {
        return shop.refusal(status, () -> apply(path, materialize), words);
    }

    /** What the desired branch holds. */
    String text() {
        return shop.paths("dev").stream()
                .filter(path -> path.startsWith("materialized/web/"))
                .sorted()
                .map(path -> shop.show("dev", path))
                .collect(joining("---\n"));
    }
}
