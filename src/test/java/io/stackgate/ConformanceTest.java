package io.stackgate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.stackgate.base.binding.Nodes;
import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Replays the recorded steps of gitopsctr. Each must leave the same tree, byte for byte. */
class ConformanceTest {
    private static final Path CASES = Path.of("src/test/resources/conformance");
    private static final String HELM_BUILD = "v4.2.0+conda-forge+g3e5ed4b";

    @TestFactory
    Stream<DynamicTest> recordedSteps() {
        return Stream.of(
                        "stacks",
                        "rendering",
                        "acquisition",
                        "evidence",
                        "lifecycle",
                        "promotion",
                        "rollback",
                        "formats")
                .flatMap(scenario -> JsonMapper.shared()
                        .readTree(CASES.resolve(scenario + ".json"))
                        .valueStream()
                        .map(step -> dynamicTest(
                                scenario + "/" + step.get("name").stringValue(), () -> replay(scenario, step))));
    }

    private static void replay(String scenario, JsonNode step) throws IOException, GitAPIException {
        BareRepository remote = layOut(scenario, step.get("refs"));
        TestProject project =
                Service.shared().mirrored(remote, Service.mirrorOf(remote.path().toString(), Credentials.NONE));
        JsonNode expect = step.get("expect");
        String ref = step.get("desiredRef").stringValue();
        Map<String, String> before = remote.refs();
        if (expect.has("revision")
                && rendersWithHelm(
                        remote, before.get(ref), expect.get("revision").stringValue())) {
            String build = Programs.run(Scratch.folder("helm"), "helm", "version", "--short")
                    .output();
            Programs.assume(build.equals(HELM_BUILD), "the case records Helm " + HELM_BUILD + ", not " + build);
        }

        Reply reply = send(project.in(step.get("environment").stringValue()), step.get("request"));

        if (reply.at("/code").equals("program-missing")) {
            Programs.require("helm");
        }
        String outcome = expect.get("outcome").stringValue();
        if (outcome.equals("refused")) {
            assertThat(reply.status()).as(reply.text()).isIn(400, 404, 409, 422);
            expect.get("mentions")
                    .forEach(word -> assertThat(
                                    reply.at("/detail") + reply.json().get("errors"))
                            .containsIgnoringCase(word.stringValue()));
            assertThat(remote.refs()).isEqualTo(before);
            return;
        }
        assertThat(reply.at("/outcome")).as(reply.text()).isEqualTo(outcome);
        assertThat(remote.head(reply.at("/ref"))).isEqualTo(reply.revision());
        assertThat(remote.files(reply.revision()))
                .isEqualTo(remote.files(expect.get("revision").stringValue()));
        if (before.containsKey(ref)) {
            assertThat(remote.refs().get(ref))
                    .isEqualTo(outcome.equals("committed") ? reply.revision() : before.get(ref));
            assertThat(outcome.equals("unchanged") ? List.of(reply.revision()) : remote.parents(reply.revision()))
                    .containsExactly(before.get(ref));
        }
    }

    /** Helm's version string is part of a stored Unit, so such a case needs that very build. */
    private static boolean rendersWithHelm(BareRepository remote, String before, String after) {
        Map<String, String> old = before == null ? Map.of() : remote.files(before);
        return remote.files(after).entrySet().stream()
                .filter(file ->
                        file.getKey().startsWith("units/") && !file.getValue().equals(old.get(file.getKey())))
                .anyMatch(file -> remote.show(after, file.getKey()).contains(HELM_BUILD));
    }

    private static BareRepository layOut(String scenario, JsonNode refs) throws IOException, GitAPIException {
        BareRepository remote = BareRepository.create();
        Git.wrap(remote.jgit())
                .fetch()
                .setRemote(CASES.resolve(scenario + ".bundle").toAbsolutePath().toString())
                .setRefSpecs("+refs/*:refs/*")
                .setDryRun(true)
                .call();
        String lines = refs.properties().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(ref -> ref.getValue().stringValue() + " " + ref.getKey() + "\n")
                .collect(joining());
        Files.writeString(remote.path().resolve("packed-refs"), lines);
        return new BareRepository(remote.path());
    }

    private static Reply send(Client client, JsonNode request) {
        String query = request.get("query").properties().stream()
                .flatMap(option ->
                        Nodes.texts(option.getValue()).map(value -> option.getKey() + "=" + Client.escape(value)))
                .collect(joining("&"));
        return client.send(
                request.get("method").stringValue(),
                request.get("path").stringValue() + "?" + query,
                Nodes.text(request.path("body")).getBytes(UTF_8));
    }
}
