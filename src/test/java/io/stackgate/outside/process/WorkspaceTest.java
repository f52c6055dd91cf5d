package io.stackgate.outside.process;

import static io.stackgate.testing.BareRepository.LINK;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WorkspaceTest {

    @Test
    void aCheckoutHasOnlyLinksThatCannotLeadOut() throws IOException {
        TestProject project = Service.shared().mirrored().withShop();
        String commit = project.commit(Map.of(
                "shared/name", "shop",
                "web/up", LINK + "../shared/name",
                "web/root", LINK + "..",
                "web/through", LINK + "root/shared",
                "web/absolute", LINK + "/outside",
                "web/above", LINK + "../../outside",
                "web/by-a-link", LINK + "root/../outside",
                "web/module", BareRepository.SUBMODULE));
        Tree tree = project.project().latest().objects().tree(new Revision(commit));

        try (Workspace workspace = Workspace.create()) {
            assertThat(workspace.checkOut(tree, "source"))
                    .extracting(Entry::path)
                    .containsExactlyInAnyOrder("web/absolute", "web/above", "web/by-a-link", "web/module");
            assertThat(workspace.resolve("source/web/up")).isSymbolicLink().hasContent("shop");
            assertThat(workspace.resolve("source/web/through/name")).hasContent("shop");
            try (Stream<Path> written = Files.list(workspace.resolve("source/web"))) {
                assertThat(written.map(path -> path.getFileName().toString()))
                        .containsExactlyInAnyOrder("up", "root", "through");
            }
        }
    }
}
