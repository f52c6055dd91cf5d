package io.stackgate.kinds.kubernetes.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.kinds.kubernetes.source.ChartFiles;
import io.stackgate.kinds.kubernetes.source.CommitFiles;
import io.stackgate.model.diff.SecretMask;
import io.stackgate.model.driver.ClusterFacts;
import io.stackgate.model.manifest.Hook;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.outside.process.Program;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Renders a chart with the {@code helm} executable. */
@Component
final class Helm implements Renderer<Materialize.Chart> {

    private static final Pattern DOCUMENT_START = Pattern.compile("(?<=\n)(?=---\n)");
    private static final int SURVEYS = 256;

    /**
     * How Helm is run.
     *
     * @param executable its name on PATH, or its path
     */
    @ConfigurationProperties("stackgate.helm")
    record Settings(
            @DefaultValue("helm") String executable,
            @DefaultValue("60s") Duration timeout) {}

    /**
     * One call of {@code helm template}.
     *
     * @param chart with all of its dependencies
     * @param name what messages call it
     * @param values in the order in which they count
     */
    record Release(
            Tree chart,
            String name,
            String releaseName,
            String namespace,
            List<SourceFile> values,
            ClusterFacts cluster,
            List<String> options,
            boolean secret) {
        Stream<Oid> inputs() {
            return Stream.concat(Stream.of(chart.id()), values.stream().map(file -> Oid.ofBlob(file.bytes())));
        }
    }

    /** What Helm has printed, with the hooks that no delivery runs set apart. */
    record Output(SourceFile manifest, List<JsonNode> idleHooks, List<String> warnings) {}

    private final Settings settings;
    private final RenderProgram runner;
    private final Cache<Oid, ChartSurvey> surveys = Caffeine.newBuilder()
            .maximumSize(SURVEYS)
            .softValues()
            .executor(Runnable::run)
            .build();

    Helm(Settings settings) {
        this.settings = settings;
        this.runner = new RenderProgram(settings.timeout);
    }

    @Override
    public String name() {
        return "helm";
    }

    @Override
    public Class<Materialize.Chart> settingsType() {
        return Materialize.Chart.class;
    }

    @Override
    public Prepared prepare(Job job, Materialize.Chart chart) {
        ChartFetcher charts = new ChartFetcher(job.charts());
        Release release = releaseOf(job.commit(), job.folder(), chart, job.cluster(), charts, job.origin());
        return new Prepared(
                release.inputs().toList(),
                charts.unpinned(),
                charts.fetched(),
                survey(release).asksAboutCluster(),
                () -> render(release));
    }

    Release releaseOf(
            Tree tree,
            String folder,
            Materialize.Chart chart,
            ClusterFacts cluster,
            ChartFetcher charts,
            Origin origin) {
        CommitFiles commit = new CommitFiles(tree);
        Faults faults = new Faults();
        List<SourceFile> values = new ArrayList<>();
        for (String file : chart.allValuesFiles()) {
            try {
                values.add(tree.source(commit.file(folder, file), Limits.PRINTED));
            } catch (Problem problem) {
                faults.keep(problem.placed(
                        origin, "/valuesFiles/" + chart.allValuesFiles().indexOf(file)));
            }
        }
        values.add(inline(chart.values()));
        Materialize.RemoteChart remote = chart.chart();
        Optional<ChartFiles> local =
                remote == null ? Optional.of(new ChartFiles(commit, folder, faults)) : Optional.empty();
        faults.throwIfAny();
        Tree files =
                remote == null ? charts.complete(local.orElseThrow()) : charts.fetch(remote, origin.below("/chart"));
        return new Release(
                files,
                remote == null ? folder : remote.name(),
                chart.releaseName(),
                chart.namespace(),
                values,
                cluster,
                List.of("--include-crds"),
                chart.allowSecrets());
    }

    ChartSurvey survey(Release release) {
        return surveys.get(release.chart.id(), unused -> ChartSurvey.of(release.chart))
                .with(release.values);
    }

    /** As JSON, because in YAML Helm reads the strings y, n and 0o17 as true, false and 15. */
    static SourceFile inline(ObjectNode values) {
        return SourceFile.of("values", JsonWriter.forYamlParser(values));
    }

    Render render(Release release) {
        Output output = template(release);
        Render.Builder payload = new Render.Builder(release.secret, Limits.PRINTED);
        payload.add("manifest.yaml", Mode.FILE, output.manifest);
        return payload.build(
                name(),
                runner.version(program(release), "version", "--short"),
                output.warnings,
                "the chart " + Wording.quote(release.name) + " renders no object with these values.");
    }

    /** If an integer comes out as a float, the chart is rendered once more with that one as an integer. */
    Output template(Release release) {
        ObjectNode given = Nodes.object();
        for (SourceFile file : release.values) {
            for (Document document : file.documents(Limits.PRINTED, Dialect.KUBECTL)) {
                if (!document.tree().isObject()) {
                    throw document.refuse(
                            "",
                            "Values are a mapping, such as 'replicas: 2', but this is "
                                    + Nodes.describe(document.tree()) + ". Correct the file.");
                }
                given = Nodes.merged(given, document.tree());
            }
        }
        Program.Result result = run(release, Nodes.object(), Stream.empty());
        if (result.exitCode() != 0) {
            throw Problem.invalid(explain(result.errors(), release, given));
        }
        ObjectNode values = Nodes.merged(survey(release).defaults(), given);
        String printed = withSecretsDecoded(result);
        // Inline values alone are what gitopsctr renders too, so its bytes are kept where they are a whole number.
        Predicate<BigInteger> wrong = LargeIntegers.asFloatIn(printed)
                .or(release.values.size() > 1 ? LargeIntegers.roundedIn(printed) : integer -> false);
        ObjectNode integers = LargeIntegers.in(values, wrong);
        if (!integers.isEmpty()) {
            Program.Result again = run(release, integers, LargeIntegers.options("", integers, wrong));
            if (again.exitCode() == 0 && !again.text().contains("%!")) {
                result = again;
                printed = withSecretsDecoded(again);
            }
        }
        String name = release.name + " (as Helm rendered it)";
        List<KubernetesObject> leftOut = new ArrayList<>();
        SourceFile manifest = new SourceFile(name, withoutIdleHooks(name, result.output(), leftOut));
        List<String> warnings =
                warnings(leftOut.stream().map(KubernetesObject::identity).toList(), release);
        Optional<String> exponent = LargeIntegers.firstExponent(printed);
        if (exponent.isPresent()
                || !LargeIntegers.in(values, LargeIntegers.roundedIn(printed)).isEmpty()) {
            warnings.add("Helm printed a number as "
                    + exponent.filter(unused -> !release.secret).orElse("a float")
                    + ". If an integer was meant, quote the value.");
        }
        return new Output(
                manifest,
                leftOut.stream().<JsonNode>map(KubernetesObject::content).toList(),
                warnings);
    }

    private static String withSecretsDecoded(Program.Result result) {
        String text = result.text();
        return !text.contains("Secret")
                ? text
                : text + "\n"
                        + String.join(
                                "\n",
                                SecretMask.valuesOf(
                                        Manifests.read(new SourceFile("", result.output()), new Faults()).stream()));
    }

    private Program.Result run(Release release, ObjectNode integers, Stream<String> typing) {
        if (!release.releaseName.matches(Materialize.Chart.RELEASE_NAME)) {
            throw Problem.invalid(Wording.quote(release.releaseName)
                    + " cannot be the name of a release. Use up to 53 lower-case letters, digits, dashes and dots.");
        }
        TreeEdit files = release.chart.cleared().edit().graft("chart", release.chart);
        survey(release).remoteSchemas().forEach(path -> files.remove("chart/" + path));
        List<String> arguments = new ArrayList<>(List.of("template", "--namespace=" + release.namespace));
        arguments.addAll(release.options);
        arguments.addAll(survey(release).options(release.cluster));
        for (SourceFile values : Stream.concat(release.values.stream(), Stream.of(inline(integers)))
                .toList()) {
            String path = "values-" + arguments.size() + ".yaml";
            files.put(path, values.text().getBytes(UTF_8));
            arguments.add("--values=" + path);
        }
        typing.forEach(arguments::add);
        boolean named = release.options.stream().anyMatch(option -> option.startsWith("--name-template"));
        arguments.addAll(named ? List.of("./chart") : List.of("--", release.releaseName, "./chart"));
        return runner.run(program(release), files.build(), arguments);
    }

    private Program program(Release release) {
        return Program.find(settings.executable)
                .orElseThrow(
                        () -> new Problem(
                                ErrorCode.PROGRAM_MISSING,
                                "The chart " + Wording.quote(release.name)
                                        + " needs Helm, which is not installed where the service runs. Put helm (3 or 4) on its PATH, or set stackgate.helm.executable."));
    }

    /** Takes out the hooks that no install and no upgrade runs: any deliverer but Helm would create them. Every other byte stays. */
    private static byte[] withoutIdleHooks(String name, byte[] output, List<KubernetesObject> leftOut) {
        StringBuilder kept = new StringBuilder();
        for (String document : DOCUMENT_START.split(new String(output, ISO_8859_1), -1)) {
            List<KubernetesObject> objects = document.contains(Hook.ANNOTATION)
                    ? Manifests.read(new SourceFile(name, document.getBytes(ISO_8859_1)), Dialect.KUBECTL, new Faults())
                    : List.of();
            if (!objects.isEmpty() && objects.stream().allMatch(object -> Hook.isNeverDelivered(object.content()))) {
                leftOut.addAll(objects);
            } else {
                kept.append(document);
            }
        }
        return kept.toString().getBytes(ISO_8859_1);
    }

    private static String explain(String errors, Release release, ObjectNode given) {
        // Helm repeats values in its errors, and any of them may be a secret.
        List<String> values = SecretMask.scalars(given).toList();
        String hidden = Redaction.values(errors, values);
        String cause = (release.secret ? Redaction.words(hidden, values) : hidden)
                .replace("Use --debug flag to render out invalid YAML", "")
                .strip();
        String advice = errors.contains("chart requires kubeVersion")
                ? " Set cluster.kubeVersion in the environment's Policy."
                : "";
        return "Helm could not render the chart " + Wording.quote(release.name) + ": " + Wording.oneLine(cause)
                + advice;
    }

    private List<String> warnings(List<Identity> leftOut, Release release) {
        List<String> warnings = new ArrayList<>();
        if (!leftOut.isEmpty()) {
            warnings.add("the chart's test, delete and rollback hooks are left out: " + Wording.list(leftOut) + ".");
        }
        List<String> schemas = survey(release).remoteSchemas();
        if (!schemas.isEmpty()) {
            warnings.add("the values are not checked against " + Wording.list(schemas)
                    + ", for which Helm would have to fetch something.");
        }
        survey(release).warning(release.cluster).ifPresent(warnings::add);
        return warnings;
    }
}
