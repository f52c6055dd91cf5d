package io.stackgate.workflow.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Documents;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A Unit is not left as it is when a file has changed that it reads outside its own folder. */
class FilesOutsideTest {
    private static final String IMAGE = Documents.unit(
            "OciImages", "web", "{source: {path: app}, build: {dockerfile: docker/Dockerfile, platform: linux/amd64}}");

    private final TestProject shop = Service.shared().mirrored().withShop();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COPY app lib/ /srv/",
                "copy --chown=1:1 \\\n# a comment\n  ./lib/*.js /srv/",
                "ADD [\"lib/util.js\", \"/srv/\"]",
                "COPY lib/${NAME}.js /srv/",
                "RUN --mount=type=bind,source=lib,target=/lib make",
                "COPY . .",
                "COPY ./ /srv",
                "COPY $FOLDER /srv",
                "RUN --mount=type=bind,target=/src make"
            })
    void anImageIsBuiltAgainForWhatItsDockerfileTakes(String line) {
        String dockerfile =
                "FROM scratch\nCOPY --from=other notes /notes\nRUN --mount=type=cache,target=/c true\n" + line + "\n";
        shop.commit(Map.of(
                "docker/Dockerfile",
                dockerfile.replace("\n", "\r\n"),
                ".dockerignore",
                !line.contains("lib") ? "*\n!lib\n" : "",
                "app/main.js",
                "1",
                "lib/util.js",
                "1"));

        assertThat(movesFor(IMAGE, "notes", "lib/util.js", "docker/Dockerfile", "app/main.js"))
                .containsExactly("lib/util.js", "docker/Dockerfile", "app/main.js");
    }

    @Test
    void aFrontEndIsBuiltAgainForWhatItImports() {
        shop.commit(Map.of(
                "app/package.json",
                "{\"dependencies\": {\"kit\": \"file:../kit\"}}",
                "app/src/main.ts",
                "import {a} from '../../lib/util'",
                "lib/util.ts",
                "export * from \"./deep.js\"\n",
                "lib/deep.ts",
                "",
                "lib/other.ts",
                "",
                "app/src/a.scss",
                "@use '../../lib/vars';",
                "lib/_vars.scss",
                "",
                "kit/index.js",
                ""));

        assertThat(movesFor(
                        Documents.unit("ViteOciBundle", "web", "{source: {path: app}}"),
                        "lib/other.ts",
                        "lib/util.ts",
                        "lib/deep.ts",
                        "lib/_vars.scss",
                        "kit/index.js"))
                .containsExactly("lib/util.ts", "lib/deep.ts", "lib/_vars.scss", "kit/index.js");
    }

    @Test
    void terraformTakesTheNewCommitForASharedModule() {
        shop.commit(
                Map.of("infra/main.tf", "module \"db\" { source = \"../modules/db\" }\n", "modules/db/main.tf", ""));

        assertThat(movesFor(Documents.terraform("web", "{}"), "modules/other/main.tf", "modules/db/main.tf"))
                .containsExactly("modules/db/main.tf");

        shop.commit("modules/db/main.tf", "# for the reviewer's eyes\n");
        assertThat(shop.applyTo("dev", "&dryRun=true", Documents.terraform("web", "{}"))
                        .ok()
                        .text())
                .contains("modules/db/main.tf", "+# for the reviewer's eyes");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Terraform", "ViteOciBundle"})
    void aUnitMayBeTheWholeRepository(String kind) {
        String unit = Documents.unit(kind, "web", "{source: {path: .}}");

        assertThat(movesFor(unit, "main.tf")).containsExactly("main.tf");
        shop.commit("main.tf", "# once more\n");
        assertThat(shop.applyTo("dev", "&dryRun=true", unit).ok().text()).contains("+# once more");
    }

    /** Those of the files after whose edit the stored Unit names the new commit. */
    private List<String> movesFor(String unit, String... files) {
        shop.apply(unit).committed();
        List<String> moved = new ArrayList<>();
        for (String file : files) {
            String before =
                    shop.git().files("main").containsKey(file) ? shop.git().show("main", file) : "";
            String commit = shop.commit(file, before + "\n# edited\n");
            shop.apply(unit).ok();
            if (shop.show("dev", "units/web.yaml").contains(commit)) {
                moved.add(file);
            }
        }
        return moved;
    }
}
