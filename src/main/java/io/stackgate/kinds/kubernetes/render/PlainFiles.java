package io.stackgate.kinds.kubernetes.render;

import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Glob;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.model.resource.Payload;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.springframework.stereotype.Component;

/** Renders by copying the files that match, byte for byte. */
@Component
final class PlainFiles implements Renderer<KubernetesManifests.Plain> {
    @Override
    public String name() {
        return "plain";
    }

    @Override
    public Class<KubernetesManifests.Plain> settingsType() {
        return KubernetesManifests.Plain.class;
    }

    @Override
    public Render render(Tree files, String folder, KubernetesManifests.Plain settings) {
        List<String> patterns = settings.patterns();
        NavigableSet<Entry> matched = new TreeSet<>(Payload.ORDER);
        patterns.forEach(pattern -> Glob.of(pattern).find(files).stream()
                .filter(entry -> !entry.isFolder())
                .forEach(matched::add));
        Render.checkInputs(files, matched, folder);
        Render.Builder payload = new Render.Builder(settings.allowSecrets());
        matched.forEach(file -> payload.add(
                file.path(), file.mode(), new SourceFile(RelativePath.join(folder, file.path()), files.read(file))));
        return payload.build(
                name(),
                null,
                List.of(),
                "no Kubernetes object stands in " + Wording.list(patterns) + " below " + Wording.quote(folder)
                        + ". Check source.path and materialize.paths.");
    }
}
