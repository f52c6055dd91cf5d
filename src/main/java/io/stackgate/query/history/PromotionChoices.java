package io.stackgate.query.history;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.proof.Trailers;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What to offer for a promotion into an environment.
 *
 * @param last what its last promotion named, or else a guess from the layout
 * @param offered files and folders of the default branch that it may name
 * @param repeated whether {@code last} is a promotion that happened
 */
public record PromotionChoices(Promote last, List<String> offered, boolean repeated) {
    private static final int COMMITS_SEARCHED = 500;
    private static final int FILES_OFFERED = 12;

    public static PromotionChoices of(EnvironmentState target) {
        SourceDeclarations layout = target.snapshot().controls().layout();
        String folder = layout.environmentFolder(target.name());
        List<String> own = layout.tree().subtree(folder).children().stream()
                .filter(entry -> entry.isFolder()
                        || Format.stem(entry.path())
                                .filter(stem -> !Set.of("environment", "policy").contains(stem))
                                .isPresent())
                .map(entry -> RelativePath.join(folder, entry.path()))
                .toList();
        List<String> templates = Stream.of(
                        RelativePath.normalize(layout.project().spec().stackTemplatesPath()))
                .filter(path -> !layout.tree().subtree(path).isEmpty())
                .toList();
        Optional<Promote> last = Timeline.WHOLE
                .commits(target, null)
                .limit(COMMITS_SEARCHED)
                .flatMap(commit -> requestOf(commit.message()).stream())
                .findFirst();
        List<String> guess = own.isEmpty()
                ? own
                : Stream.concat(templates.stream(), own.stream()).toList();
        List<String> sources = target.environment().allowedSources();
        Promote chosen =
                last.orElseGet(() -> Promote.of(sources.isEmpty() ? "" : sources.get(sources.size() - 1), guess, null));
        Stream<String> single = own.stream().flatMap(path -> filesIn(layout.tree(), path));
        return new PromotionChoices(
                chosen,
                Stream.of(chosen.files().stream(), templates.stream(), own.stream(), single)
                        .flatMap(paths -> paths)
                        .distinct()
                        .sorted()
                        .toList(),
                last.isPresent());
    }

    /** Those of a small folder. A large one is offered only as a whole. */
    private static Stream<String> filesIn(Tree tree, String folder) {
        List<Entry> files = tree.subtree(folder).children();
        return files.size() < 2 || files.size() > FILES_OFFERED
                ? Stream.empty()
                : files.stream()
                        .filter(file -> Format.stem(file.path()).isPresent())
                        .map(file -> RelativePath.join(folder, file.path()));
    }

    private static Optional<Promote> requestOf(CommitMessage message) {
        return message.trailer(Trailers.SOURCE_ENVIRONMENT)
                .flatMap(from -> message.trailer(Trailers.FILES)
                        .flatMap(files -> new Faults()
                                .attempt(() -> SourceFile.of("files.json", "{\"files\": " + files + "}")
                                        .document(Limits.AUTHORED)))
                        .map(files -> Promote.of(
                                from,
                                Nodes.texts(files.tree()).toList(),
                                message.trailer(Trailers.PARTITION).orElse(null))));
    }
}
