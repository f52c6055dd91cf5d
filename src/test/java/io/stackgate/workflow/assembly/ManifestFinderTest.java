package io.stackgate.workflow.assembly;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.model.composition.StackManifest;
import io.stackgate.testing.Documents;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ManifestFinderTest {
    private final TestProject project = Service.shared().mirrored().withShop();

    private static String manifest(String kind, String name) {
        return "apiVersion: " + StackManifest.API + "\nkind: " + kind + "\nmetadata: {name: " + name + "}\n";
    }

    private List<String> found(ManifestFinder.Kind kind) {
        return project.service()
                .bean(ManifestFinder.class)
                .find(project.project().latest(), kind, null)
                .map(found -> found.file() + "=" + found.name())
                .toList();
    }

    @Test
    void itTellsStacksAndFleetsFromAllElse() {
        project.commit(Map.of(
                "a/deep/one.yml", manifest("Stack", "one"),
                "b.json",
                        "{\"apiVersion\": \"" + StackManifest.API
                                + "\", \"kind\": \"Stack\", \"metadata\": {\"name\": \"two\"}}",
                "c-torn.yaml", manifest("Stack", "["),
                "fleet.yaml", manifest("Fleet", "all"),
                "fleet-torn.yaml", manifest("'Fleet'", "["),
                "other.yaml", manifest("StackReport", "report"),
                "other-torn.yaml", manifest("StackReport", "["),
                "mention.yaml", "# Not of " + StackManifest.API + "\n" + Documents.stack("web", "blue"),
                "guide.md", manifest("Stack", "prose"),
                "large.yaml", manifest("Stack", "large") + "# padding\n".repeat(110_000)));
        assertThat(found(ManifestFinder.Kind.STACK))
                .containsExactly("a/deep/one.yml=one", "b.json=two", "c-torn.yaml=");
        assertThat(found(ManifestFinder.Kind.FLEET)).containsExactly("fleet-torn.yaml=", "fleet.yaml=all");
    }

    @Test
    void itFollowsTheDefaultBranchAlone() {
        project.commit(Map.of("a.yaml", manifest("Stack", "a"), "b.yaml", manifest("Stack", "b")));
        assertThat(found(ManifestFinder.Kind.STACK)).containsExactly("a.yaml=a", "b.yaml=b");
        project.commit(Map.of("a.yaml", manifest("Stack", "renamed"), "b.yaml", manifest("Fleet", "b")));
        project.commit("draft", Map.of("c.yaml", manifest("Stack", "c")));
        assertThat(found(ManifestFinder.Kind.STACK)).containsExactly("a.yaml=renamed");
        assertThat(found(ManifestFinder.Kind.FLEET)).containsExactly("b.yaml=b");
    }
}
