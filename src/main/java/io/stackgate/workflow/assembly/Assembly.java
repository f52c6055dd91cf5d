package io.stackgate.workflow.assembly;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.composition.CertifiedStackTemplate;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.ArmedGate;
import io.stackgate.model.composition.verdict.CommittedVerdict;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.model.driver.ChartRenderer;
import io.stackgate.workflow.write.StackUpload;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A stack that has been read whole, and all that can be said of it. */
public final class Assembly {
    private final Composition composition;
    private final StackManifest manifest;
    private final Document document;
    private final Map<String, Part> parts;
    private final SourcePaths paths;
    private final ChartRenderer helm;
    private final @Nullable CommittedVerdict published;

    Assembly(
            Document document,
            StackManifest manifest,
            List<Part> parts,
            SourcePaths paths,
            ChartRenderer helm,
            @Nullable CommittedVerdict published) {
        this.composition =
                Composition.of(manifest, parts.stream().map(Part::member).toList());
        this.manifest = manifest;
        this.document = document;
        this.parts = parts.stream().collect(toMap(part -> part.member().name(), part -> part));
        this.paths = paths;
        this.helm = helm;
        this.published = published;
    }

    public Composition composition() {
        return composition;
    }

    public StackManifest manifest() {
        return manifest;
    }

    /** The commit that its paths were looked up in, unless the project has none. */
    public Optional<Revision> revision() {
        return paths.revision();
    }

    public Certification certify() {
        return Certification.of(composition);
    }

    public Verdict verdict() {
        return Verdict.of(composition, new Rebuilds(paths.tree(), helm).of(parts()));
    }

    /** Whether a verdict is committed, or was published, for the gate to compare with. */
    public boolean isArmed() {
        String path = manifest.spec().fullVerdict();
        return published != null || (path != null && isCommitted(path));
    }

    private boolean isCommitted(String path) {
        try {
            return paths.find(path).isPresent();
        } catch (Problem outside) {
            throw outside.placed(document, "/spec/fullVerdict");
        }
    }

    /** The file that {@code fullVerdict} names, or for a published stack the verdict in its record. */
    public CommittedVerdict committedVerdict() {
        if (published != null) {
            return published;
        }
        String path = manifest.spec().fullVerdict();
        if (path == null) {
            throw document.refuse(
                    "/spec",
                    "The stack names no committed verdict. Commit what compositions/verdict returns, and give its path as spec.fullVerdict.");
        }
        if (!isCommitted(path)) {
            throw document.refuse(
                    "/spec/fullVerdict",
                    "The gate is not armed. There is no " + Wording.quote(path)
                            + " yet: commit what compositions/verdict returns there.");
        }
        try {
            Document committed =
                    paths.read(paths.require(path), Limits.AUTHORED).document(Limits.AUTHORED);
            return CommittedVerdict.read(committed.tree(), committed);
        } catch (Problem problem) {
            throw problem.placed(document, "/spec/fullVerdict");
        }
    }

    public ArmedGate gate() {
        return ArmedGate.of(verdict(), committedVerdict());
    }

    public Optional<ArmedGate> armedGate() {
        return isArmed() ? Optional.of(gate()) : Optional.empty();
    }

    String text() {
        return document.file().text();
    }

    /** In the order of delivery. */
    List<Part> parts() {
        return composition.members().stream()
                .map(member -> requireNonNull(parts.get(member.name())))
                .toList();
    }

    /**
     * The operation that brings this stack into an environment, if it is certified and every binding has its value.
     *
     * @param assignments overrides, each as {@code name=value}
     */
    public StackUpload upload(
            @Nullable String partition, List<String> assignments, @Nullable String kubeContext, boolean allowSecrets) {
        List<String> warnings =
                certify().require().findings().map(Finding::message).toList();
        composition().wiring().requireValues();
        Map<String, String> overrides = new TreeMap<>();
        for (String pair : assignments) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2 || overrides.put(CertifiedStackTemplate.parameterFor(parts[0]), parts[1]) != null) {
                throw Problem.badRequest(
                        "Write each override once, as set=<name>=<value>, such as set=region=eu-west-1.");
            }
        }
        return new StackUpload(
                List.of(CertifiedStackTemplate.of(composition(), allowSecrets)),
                revision().orElse(null),
                partition,
                List.of(),
                overrides,
                kubeContext,
                null,
                false,
                warnings);
    }
}
