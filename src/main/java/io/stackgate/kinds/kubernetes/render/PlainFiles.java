package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Glob;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.Materialize;
import io.stackgate.kinds.kubernetes.source.KustomizeFiles;
import io.stackgate.model.resource.Payload;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.springframework.stereotype.Component;

/** Renders by copying the files that match, byte for byte. */
@Component
final class PlainFiles implements Renderer<Materialize.Plain> {
    @Override
    public String name() {
        return "plain";
    }

    @Override
    public Class<Materialize.Plain> settingsType() {
        return Materialize.Plain.class;
    }

    @Override
    public Prepared prepare(Job job, Materialize.Plain settings) {
        if (job.commit().file(job.folder()).isPresent()) {
            throw Problem.invalid("The path " + Wording.quote(job.folder())
                    + " must be a folder. Name the folder that holds the files.");
        }
        Tree files = job.commit().subtree(job.folder());
        return new Prepared(List.of(files.id()), Map.of(), Map.of(), false, () -> render(files, job, settings));
    }

    private Render render(Tree files, Job job, Materialize.Plain settings) {
        String folder = job.folder();
        List<String> patterns = settings.patterns();
        NavigableSet<Entry> matched = new TreeSet<>(Payload.ORDER);
        Faults faults = new Faults();
        for (String pattern : patterns) {
            String place = "/paths/" + patterns.indexOf(pattern);
            List<Entry> found;
            try {
                found = Glob.of(pattern).find(files).stream()
                        .filter(entry -> !entry.isFolder())
                        .toList();
            } catch (Problem malformed) {
                throw malformed.placed(job.origin(), place);
            }
            if (found.isEmpty() && !Materialize.Plain.ALL_YAML.contains(pattern)) {
                faults.add(job.origin()
                        .fault(
                                place,
                                "%s matches no file below %s. Correct it or remove it."
                                        .formatted(Wording.quote(pattern), Wording.quote(folder))));
            }
            matched.addAll(found);
        }
        matched.forEach(file -> otherType(file, folder).ifPresent(faults::add));
        faults.throwIfAny();
        Render.checkInputs(files, matched, folder);
        Render.Builder payload = new Render.Builder(settings.allowSecrets(), Limits.MANIFEST);
        matched.forEach(file -> payload.add(
                file.path(), file.mode(), new SourceFile(RelativePath.join(folder, file.path()), files.read(file))));
        return payload.build(
                        name(),
                        null,
                        List.of(),
                        "no Kubernetes object stands in " + Wording.list(patterns) + " below " + Wording.quote(folder)
                                + ". Check source.path and materialize.paths.")
                .inNamespace(settings);
    }

    private static Optional<Fault> otherType(Entry file, String folder) {
        String name = RelativePath.lastSegment(file.path());
        String type = KustomizeFiles.NAMES.contains(name) ? "kustomize" : name.equals("Chart.yaml") ? "helm" : "";
        return type.isEmpty()
                ? Optional.empty()
                : Optional.of(Fault.in(
                        RelativePath.join(folder, file.path()),
                        "This folder has to be built, and not copied. Use type: " + type
                                + ", or leave the file out with paths."));
    }
}
