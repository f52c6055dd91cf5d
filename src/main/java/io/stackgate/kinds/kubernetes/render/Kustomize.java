package io.stackgate.kinds.kubernetes.render;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.kinds.kubernetes.source.CommitFiles;
import io.stackgate.kinds.kubernetes.source.InflatedChart;
import io.stackgate.kinds.kubernetes.source.KustomizeFiles;
import io.stackgate.kinds.kubernetes.source.RemoteBase;
import io.stackgate.model.desired.SourceContext;
import io.stackgate.model.diff.SecretMask;
import io.stackgate.model.driver.AllowedRepositories;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.outside.process.Program;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds a kustomization with {@code kustomize}, or with the one in {@code kubectl}. What it needs from outside is fetched for it. */
@Component
final class Kustomize implements Renderer<Materialize.Overlay> {
    private static final int LONGEST_CAUSE = 1000;

    /** From 5.8 on, Kustomize marks a chart's objects so, and leaves their namespaces to the chart. */
    private static final String FROM_A_CHART = "internal.config.kubernetes.io/helm-generated";

    private static final Map<String, String> WITHOUT_GIT = Map.of("PATH", "");

    /**
     * How Kustomize is run.
     *
     * @param executable the name or path of kustomize or kubectl; by default the first of them on PATH
     */
    @ConfigurationProperties("stackgate.kustomize")
    record Settings(
            @Nullable String executable,
            @DefaultValue("60s") Duration timeout) {}

    private final Settings settings;
    private final Helm helm;
    private final RenderProgram runner;

    Kustomize(Settings settings, Helm helm) {
        this.settings = settings;
        this.helm = helm;
        this.runner = new RenderProgram(settings.timeout, WITHOUT_GIT);
    }

    @Override
    public String name() {
        return "kustomize";
    }

    @Override
    public Class<Materialize.Overlay> settingsType() {
        return Materialize.Overlay.class;
    }

    @Override
    public Prepared prepare(Job job, Materialize.Overlay overlay) {
        Faults faults = new Faults();
        KustomizeFiles files = new KustomizeFiles(
                new CommitFiles(job.commit()),
                job.folder(),
                overlay.namespace(),
                base -> Optional.of(fetch(base, job.repositories())),
                faults);
        faults.throwIfAny();
        Tree layout = files.tree();
        ChartFetcher charts = new ChartFetcher(job.charts());
        Map<String, Helm.Release> releases = new TreeMap<>();
        files.charts()
                .forEach(chart -> releases.put(chart.into(), release(chart, job, charts, overlay.allowSecrets())));
        Stream<Oid> ofCharts = Stream.concat(
                releases.values().stream().flatMap(Helm.Release::inputs),
                files.charts().stream().map(chart -> Oid.ofBlob((chart.namespace() + chart.entry()).getBytes(UTF_8))));
        return new Prepared(
                Stream.concat(Stream.of(layout.id()), ofCharts).toList(),
                charts.unpinned(),
                charts.fetched(),
                releases.values().stream()
                        .anyMatch(release -> helm.survey(release).asksAboutCluster()),
                () -> build(files, layout, releases, job.folder(), overlay));
    }

    private static Tree fetch(RemoteBase base, AllowedRepositories repositories) {
        SourceContext found = repositories.acquire(base.repository(), base.ref().isEmpty() ? "HEAD" : base.ref());
        if (!found.revision().hex().equalsIgnoreCase(base.ref())) {
            throw Problem.invalid(
                    "A remote base has to name a commit, or each environment could get another. Write ?ref=%s, which is what it names now."
                            .formatted(found.revision()));
        }
        return repositories.tree(found.revision());
    }

    private static Helm.Release release(InflatedChart chart, Job job, ChartFetcher charts, boolean secret) {
        Tree files = chart.local()
                .map(charts::complete)
                .orElseGet(() -> charts.fetch(
                        new Materialize.RemoteChart(
                                chart.text("repo"), chart.text("name"), chart.text("version"), null),
                        chart.origin()));
        ObjectNode own = Nodes.object().setAll(Binder.write(job.cluster()));
        Stream.of("kubeVersion", "apiVersions")
                .filter(chart.entry()::hasNonNull)
                .forEach(field -> own.set(field, chart.entry().get(field)));
        List<String> options = Stream.of(
                        chart.is("includeCRDs") ? "--include-crds" : "",
                        chart.is("skipHooks") ? "--no-hooks" : "",
                        chart.text("nameTemplate").isEmpty() ? "" : "--name-template=" + chart.text("nameTemplate"))
                .filter(option -> !option.isEmpty())
                .toList();
        return new Helm.Release(
                files,
                chart.text("name"),
                chart.entry().path("releaseName").asString("release-name"),
                chart.namespace().isEmpty() ? "default" : chart.namespace(),
                chart.values(),
                Binder.read(own, ClusterFacts.class, chart.origin()),
                options,
                secret);
    }

    private Render build(
            KustomizeFiles files,
            Tree layout,
            Map<String, Helm.Release> releases,
            String folder,
            Materialize.Overlay overlay) {
        Program program = (settings.executable == null
                        ? Stream.of("kustomize", "kubectl")
                        : Stream.of(settings.executable))
                .flatMap(name -> Program.find(name).stream())
                .findFirst()
                .orElseThrow(
                        () -> new Problem(
                                ErrorCode.PROGRAM_MISSING,
                                Wording.quote(folder)
                                        + " needs Kustomize, which is not installed where the service runs. Put kustomize or kubectl on its PATH, or set stackgate.kustomize.executable."));
        boolean inKubectl = program.name().startsWith("kubectl");
        String version = inKubectl
                ? runner.version(program, "version", "--client").replaceFirst("(?s).*Kustomize Version: ", "")
                : runner.version(program, "version");
        boolean marksCharts = !version.matches("(?s).*v([0-4]|5\\.[0-7])\\..*");
        List<String> warnings = new ArrayList<>();
        TreeEdit whole = layout.edit();
        releases.forEach((path, release) -> {
            Helm.Output output = helm.template(release);
            warnings.addAll(output.warnings());
            Faults faults = new Faults();
            List<KubernetesObject> objects = Manifests.read(output.manifest(), Dialect.KUBECTL, faults);
            faults.throwIfAny();
            whole.put(
                    path,
                    Manifests.write(objects.stream()
                                    .map(object -> marksCharts ? marked(object) : object.content())
                                    .toList())
                            .getBytes(UTF_8));
        });
        Program.Result result =
                runner.run(program, whole.build(), List.of(inKubectl ? "kustomize" : "build", "./" + files.root()));
        if (result.exitCode() != 0) {
            throw explain(result.errors(), files, folder);
        }

        Render.Builder payload = new Render.Builder(overlay.allowSecrets(), Limits.PRINTED);
        payload.add("manifest.yaml", Mode.FILE, new SourceFile(folder + " (as Kustomize built it)", result.output()));
        return payload.build(
                name(),
                version,
                warnings,
                "the kustomization in " + Wording.quote(folder) + " builds no object. List some under resources.");
    }

    private static JsonNode marked(KubernetesObject object) {
        ObjectNode copy = (ObjectNode) object.content().deepCopy();
        copy.withObjectProperty("metadata").withObjectProperty("annotations").put(FROM_A_CHART, "true");
        return copy;
    }

    /** A file that is no YAML is reported with its line. Kustomize quotes objects and generators' lines, which may be secret. */
    private static Problem explain(String errors, KustomizeFiles files, String folder) {
        files.manifests().forEach(file -> file.documents(Limits.MANIFEST, Dialect.KUBECTL));
        List<String> secrets = Stream.concat(
                        SecretMask.valuesOf(
                                files.manifests().flatMap(file -> Manifests.read(file, new Faults()).stream()))
                                .stream(),
                        files.secrets()
                                .flatMap(String::lines)
                                .map(line ->
                                        line.substring(line.indexOf('=') + 1).strip()))
                .filter(text -> !text.isEmpty())
                .toList();
        String cause = errors.lines()
                .filter(line -> !line.startsWith("# Warning"))
                .collect(joining(" "))
                .replaceAll("(\\.\\./)*\\brepository/", "")
                .replaceFirst("^[Ee]rror: ", "");
        String advice = cause.contains("cannot unmarshal number") || cause.contains("cannot unmarshal bool")
                ? " Put that value in quotes."
                : "";
        return Problem.invalid(Fault.in(
                folder.isEmpty() ? "." : folder,
                "Kustomize could not build it: "
                        + Wording.cut(Wording.oneLine(Redaction.values(cause, secrets)), LONGEST_CAUSE) + advice));
    }
}
