package io.stackgate.kinds.kubernetes.render;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.model.diff.SecretMask;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.manifest.Hook;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.outside.process.Program;
import io.stackgate.outside.process.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;

/** Renders a chart with the {@code helm} executable, which sees the chart and its values and nothing else. */
@Component
final class Helm implements Renderer<KubernetesManifests.Chart> {
    private static final Pattern EXPONENT = Pattern.compile("\\b\\d(?:\\.\\d+)?e\\+\\d\\d\\b");
    private static final Pattern DOCUMENT_START = Pattern.compile("(?<=\n)(?=---\n)");
    private static final int VERSION_BYTES = 1 << 20;

    /**
     * How Helm is run.
     *
     * @param executable its name on PATH, or its path
     */
    @ConfigurationProperties("stackgate.helm")
    record Settings(
            @DefaultValue("helm") String executable,
            @DefaultValue("60s") Duration timeout) {}

    private record Build(Program program, long modified) {}

    /** One environment runs as many as there are processors, so one whose charts hang takes a quarter. */
    private final Semaphore turns = new Semaphore(4 * Runtime.getRuntime().availableProcessors(), true);

    private final Settings settings;
    private final ChartDependencies dependencies = new ChartDependencies();
    private final Map<Build, String> versions = new ConcurrentHashMap<>();

    Helm(Settings settings) {
        this.settings = settings;
    }

    @Override
    public String name() {
        return "helm";
    }

    @Override
    public Class<KubernetesManifests.Chart> settingsType() {
        return KubernetesManifests.Chart.class;
    }

    @Override
    public Tree inputs(Tree files, String folder, AllowedCharts charts) {
        return dependencies.complete(files, folder, charts);
    }

    @Override
    public Render render(Tree files, String folder, KubernetesManifests.Chart chart) {
        List<Entry> inputs = files.leaves();
        Render.checkInputs(files, inputs, folder);
        Program helm = Program.find(settings.executable)
                .orElseThrow(
                        () -> new Problem(
                                ErrorCode.PROGRAM_MISSING,
                                "The chart " + Wording.quote(folder)
                                        + " needs Helm, which is not installed where the service runs. Put helm (3 or 4) on its PATH, or set stackgate.helm.executable."));
        awaitTurn();
        try (Workspace workspace = Workspace.create()) {
            workspace.export(files, inputs, "chart");
            // As JSON, because in YAML Helm reads the strings y, n and 0o17 as true, false and 15.
            workspace.write(
                    "values.json", JsonWriter.forYamlParser(chart.values()).getBytes(UTF_8));
            List<String> arguments = List.of(
                    "template",
                    "--namespace=" + chart.namespace(),
                    "--include-crds",
                    "--values=values.json",
                    "--",
                    chart.releaseName(),
                    "./chart");
            Program.Result result = helm.run(call(workspace, arguments, Limits.MANIFEST.bytes()));
            if (result.exitCode() != 0) {
                throw Problem.invalid(explain(result.errors(), folder, chart));
            }
            Render.Builder payload = new Render.Builder(chart.allowSecrets());
            String name = folder + " (as Helm rendered it)";
            List<Identity> leftOut = new ArrayList<>();
            payload.add(
                    "manifest.yaml", Mode.FILE, new SourceFile(name, withoutIdleHooks(name, result.output(), leftOut)));
            return payload.build(
                    name(),
                    version(helm, workspace),
                    warnings(leftOut, result.text()),
                    "the chart " + Wording.quote(folder) + " renders no object with these values.");
        } finally {
            turns.release();
        }
    }

    private void awaitTurn() {
        try {
            if (turns.tryAcquire(settings.timeout.toMillis(), TimeUnit.MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw new Problem(
                ErrorCode.BUSY, "Too many charts are being rendered. Nothing was written; try again shortly.");
    }

    /** Takes out the hooks that no install and no upgrade runs: any deliverer but Helm would create them. Every other byte stays. */
    private static byte[] withoutIdleHooks(String name, byte[] output, List<Identity> leftOut) {
        StringBuilder kept = new StringBuilder();
        for (String document : DOCUMENT_START.split(new String(output, ISO_8859_1), -1)) {
            List<KubernetesObject> objects = document.contains(Hook.ANNOTATION)
                    ? Manifests.read(new SourceFile(name, document.getBytes(ISO_8859_1)), new Faults())
                    : List.of();
            if (!objects.isEmpty() && objects.stream().allMatch(object -> Hook.isNeverDelivered(object.content()))) {
                objects.forEach(object -> leftOut.add(object.identity()));
            } else {
                kept.append(document);
            }
        }
        return kept.toString().getBytes(ISO_8859_1);
    }

    private String version(Program helm, Workspace workspace) {
        return versions.computeIfAbsent(
                new Build(helm, helm.executable().toFile().lastModified()), build -> {
                    Program.Result result = helm.run(call(workspace, List.of("version", "--short"), VERSION_BYTES));
                    if (result.exitCode() != 0 || result.text().isEmpty()) {
                        throw new Problem(
                                ErrorCode.PROGRAM_FAILED, "helm did not report its version: " + result.errors());
                    }
                    return result.text();
                });
    }

    private Program.Call call(Workspace workspace, List<String> arguments, int outputLimit) {
        return new Program.Call(arguments, workspace.root(), workspace.environment(), settings.timeout, outputLimit);
    }

    private static String explain(String errors, String folder, KubernetesManifests.Chart chart) {
        // Helm repeats values in its errors, and any of them may be a secret.
        List<String> values = SecretMask.scalars(chart.values()).toList();
        String hidden = Redaction.values(errors, values);
        String cause = (chart.allowSecrets() ? Redaction.words(hidden, values) : hidden)
                .replace("Use --debug flag to render out invalid YAML", "")
                .strip();
        String advice = errors.contains("missing in charts/")
                ? " Run 'helm dependency build' and commit the chart's charts/ folder."
                : "";
        return "Helm could not render the chart " + Wording.quote(folder) + ": " + Wording.oneLine(cause) + advice;
    }

    private static List<String> warnings(List<Identity> leftOut, String output) {
        List<String> warnings = new ArrayList<>();
        if (!leftOut.isEmpty()) {
            warnings.add("the chart's test, delete and rollback hooks are left out: " + Wording.list(leftOut) + ".");
        }
        Matcher number = EXPONENT.matcher(output);
        if (number.find()) {
            warnings.add("Helm printed a number as " + number.group()
                    + ". If an integer was meant, quote the value, or pipe it through int64 in the chart.");
        }
        return warnings;
    }
}
