package io.stackgate.benchmark;

import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Digest;
import io.stackgate.kinds.kubernetes.render.ChartRepository;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.outside.process.Program;
import io.stackgate.testing.Documents;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.Platform;
import io.stackgate.workflow.assembly.Oras;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bundles and charts just past their limits, in a real registry and in chart repositories on loopback. */
final class Downloads implements AutoCloseable {
    private static final List<String> PROGRAMS = List.of("docker-registry", "oras", "helm");
    private static final int MIB = 1 << 20;

    private final List<Extreme> cases = new ArrayList<>();
    private final List<String> registries = new ArrayList<>();
    private final List<ChartRepository> repositories = new ArrayList<>();

    Downloads() throws IOException {
        if (PROGRAMS.stream().map(Program::find).anyMatch(Optional::isEmpty)) {
            System.out.println("Bundles and charts are measured only with " + PROGRAMS + " on PATH.");
            return;
        }
        registries.add(LocalRegistry.shared().setting().url());
        bundle("bundle", "32 MiB", new byte[32 * MIB + 1]);
        bundle("bundle, unpacked", "32 MiB", Oras.tar(files(33, MIB)));
        bundle("entries of a bundle", "10000 entries", Oras.tar(files(10_001, 0)));
        chart("chart", "16 MiB", "", new byte[16 * MIB + 1]);
        chart("chart, unpacked", "32 MiB", "", Oras.tar(files(33, MIB)));
        chart("index of charts", "128 MiB", "#".repeat(128 * MIB), new byte[0]);
        inGit("chart in Git", "32 MiB", "large.txt", "#".repeat(32 * MIB + 1));
        inGit("what Helm prints", "16 MiB", "templates/a.yaml", "a: {{ repeat %d \"x\" }}".formatted(16 * MIB));
    }

    List<Extreme> cases() {
        return cases;
    }

    /** What lets a project reach them. */
    Stream<String> settings(String project) {
        return IntStream.range(0, registries.size())
                .mapToObj(
                        i -> "--stackgate.projects.%s.registries[%d].url=%s".formatted(project, i, registries.get(i)));
    }

    private void bundle(String name, String words, byte[] layer) throws IOException {
        Oras oras = new Oras(LocalRegistry.shared().newRepository());
        String manifest = Platform.manifest("components: [{name: app, bundle: '%s', receipt: receipt.yaml}]"
                .formatted(oras.uri(oras.push(Map.of("app.tar.gz", layer)))));
        String receipt =
                "{apiVersion: %s, kind: CertifiedBundleReceipt, spec: {bundle: {files: [{path: a.yaml, sha256: '%s'}]}}}"
                        .formatted(StackManifest.EVIDENCE, Digest.of("").hex());
        cases.add(new Extreme(
                name,
                413,
                words,
                () -> Map.of("receipt.yaml", receipt),
                project -> () -> project.post("compositions/certify", manifest)));
    }

    /** Helm locks a sound chart, which is then replaced. */
    private void chart(String name, String words, String inIndex, byte[] content) throws IOException {
        ChartRepository repository = new ChartRepository();
        repositories.add(repository);
        registries.add(repository.url());
        Path archive = repository.publish("redis", "1.0.0");
        Map<String, String> files = ChartRepository.locked(
                "helm", "[{name: redis, version: 1.0.0, repository: '%s'}]".formatted(repository.url()));
        Files.write(archive, content);
        Files.writeString(
                archive.resolveSibling("index.yaml"),
                "entries: {redis: [{version: 1.0.0, urls: [redis-1.0.0.tgz]}]}\n" + inIndex);
        render(name, words, files);
    }

    private void inGit(String name, String words, String file, String content) {
        render(
                name,
                words,
                Map.of("chart/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}", "chart/" + file, content));
    }

    private void render(String name, String words, Map<String, String> files) {
        String unit = Documents.unit(
                "KubernetesManifests",
                "web",
                "{source: {path: chart}, materialize: {type: helm, releaseName: web, namespace: web}}");
        cases.add(new Extreme(name, 413, words, () -> files, project -> () -> project.post(LargeInputs.APPLY, unit)));
    }

    private static Map<String, String> files(int count, int bytes) {
        String content = "#".repeat(bytes);
        return IntStream.range(0, count).boxed().collect(toMap(i -> i + ".yaml", i -> content));
    }

    @Override
    public void close() {
        repositories.forEach(ChartRepository::close);
    }
}
