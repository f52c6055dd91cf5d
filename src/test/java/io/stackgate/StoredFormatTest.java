package io.stackgate;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.environmentPath;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Released;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A project as the first release has left it. If this fails, a stored format has changed: change the code back. */
class StoredFormatTest {
    private static final String OWN = "@Tag(field = \"apiVersion\", value = ApiGroups.STACKGATE)";

    @Test
    void aReleasedProjectIsReadAndItsOpenChangeLands() throws IOException, GitAPIException {
        BareRepository remote = released();
        String key =
                Files.readString(Released.FOLDER.resolve("signing-key.pub")).strip();
        try (Service service = Service.withUsers(
                "--stackgate.trusted-signing-keys=" + key, "--stackgate.projects.released.remote=" + remote.path())) {
            TestProject shop = new TestProject(service, "released", remote);

            assertThat(shop.api().get("changes").ok().each("/items", "/state"))
                    .containsExactly("open", "open", "withdrawn", "rejected", "landed", "landed");
            Reply controls = shop.in("staging").get("controls").ok();
            assertThat(controls.at("/stop/reason")).isEqualTo("incident");
            assertThat(controls.at("/hold/reason")).isEqualTo("broken");
            assertThat(controls.at("/autoPromotions/0/promotedAt")).isNotEmpty();
            assertThat(shop.status("dev", "one").at("/lastOutcome/type").stringValue())
                    .isEqualTo("failed");
            Reply fleets = shop.api().get("fleets/status").ok();
            assertThat(fleets.each("/clusters", "/name")).containsExactly("lab", "field");
            assertThat(fleets.at("/rollouts/0/automatic")).isEqualTo("true");

            assertThat(shop.health().at("/status")).isEqualTo("UP");
            shop.commit(Map.of(
                    environmentPath("staging"),
                    BareRepository.GONE,
                    "deployment/environments/staging/policy.yaml",
                    BareRepository.GONE,
                    environmentPath("renamed"),
                    core("Environment", "renamed", "{refs: {desired: gitopsctr/desired/staging}}")));
            assertThat(shop.in("renamed").get("controls").ok().at("/stop/reason"))
                    .isEqualTo("incident");

            String revision = shop.api().get("changes/6").revision();
            assertThat(shop.api()
                            .as("first")
                            .post("changes/6/approve?revision=" + revision)
                            .ok()
                            .at("/state"))
                    .isEqualTo("landed");
            assertThat(shop.damage("prod")).isEmpty();
        }
    }

    @Test
    void everyKindOfRecordHasASampleThatIsWrittenAsItWasAndRefusedInALaterVersion() throws Exception {
        Map<String, Class<?>> types = storedTypes();
        List<JsonNode> samples = samples();

        assertThat(samples).map(sample -> sample.get("kind").stringValue()).hasSameElementsAs(types.keySet());
        for (JsonNode sample : samples) {
            Class<?> type = types.get(sample.get("kind").stringValue());
            Origin origin = Origin.file("the sample");
            assertThat(Released.scalars(Binder.write(Binder.read(sample, type, origin))))
                    .containsAllEntriesOf(Released.scalars(sample));
            JsonNode later = ((ObjectNode) sample.deepCopy()).put("apiVersion", "stackgate.io/v2");
            assertThatThrownBy(() -> Binder.read(later, type, origin))
                    .isInstanceOf(Problem.class)
                    .hasMessageContaining("stackgate.io/v2 needs a later release");
        }
    }

    private static BareRepository released() throws GitAPIException {
        BareRepository remote = BareRepository.create();
        Git.wrap(remote.jgit())
                .fetch()
                .setRemote(Released.FOLDER.resolve("project.bundle").toString())
                .setRefSpecs("+refs/heads/*:refs/heads/*")
                .call();
        return remote;
    }

    private static List<JsonNode> samples() throws GitAPIException {
        BareRepository remote = released();
        Stream<String> records = remote.branches("stackgate/").stream()
                .flatMap(branch -> remote.files(branch).keySet().stream()
                        .filter(path -> path.endsWith(".json"))
                        .map(path -> remote.show(branch, path)));
        String policy = remote.show("main", "deployment/environments/staging/policy.yaml");
        return Stream.of(
                        records.map(JsonMapper.shared()::readTree),
                        Stream.of(YAMLMapper.shared().readTree(policy), Released.json("run.json")),
                        Released.json("records.json").valueStream())
                .flatMap(some -> some)
                .toList();
    }

    /** By kind. They are found in the sources, so that a new one cannot go without a sample. */
    private static Map<String, Class<?>> storedTypes() throws IOException, ClassNotFoundException {
        Path root = Path.of("src/main/java");
        Map<String, Class<?>> types = new HashMap<>();
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (Files.readString(file).contains(OWN)) {
                    Class<?> type = Class.forName(root.relativize(file)
                            .toString()
                            .replace(".java", "")
                            .replace(File.separatorChar, '.'));
                    types.put(Binder.schema(type).at("/properties/kind/const").stringValue(), type);
                }
            }
        }
        return types;
    }
}
