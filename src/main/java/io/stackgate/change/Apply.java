package io.stackgate.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.stackgate.binding.Nodes;
import io.stackgate.binding.Tag;
import io.stackgate.document.Digest;
import io.stackgate.document.Document;
import io.stackgate.document.Limits;
import io.stackgate.document.SourceFile;
import io.stackgate.document.YamlWriter;
import io.stackgate.git.Message;
import io.stackgate.problem.Faults;
import io.stackgate.problem.Problem;
import io.stackgate.problem.Redaction;
import io.stackgate.project.Snapshot;
import io.stackgate.project.SourceLayout;
import io.stackgate.projection.Submission;
import io.stackgate.resource.Family;
import io.stackgate.resource.ResourceId;
import io.stackgate.tree.Revision;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes the given templates, Stacks and Units part of desired state.
 *
 * @param documents what the request's body held
 * @param files files or folders of the repository at {@code sourceRevision}
 */
@Tag(field = "type", value = "apply")
public record Apply(
        List<Sent> documents,
        List<String> files,
        @Nullable String sourceRevision,
        @Nullable String partition,
        boolean allowEmpty)
        implements Operation {

    /** A file as it was sent, since digests cover its very bytes. */
    public record Sent(String name, String base64) {
        public static Sent of(SourceFile file) {
            return new Sent(file.name(), Base64.getEncoder().encodeToString(file.bytes()));
        }

        long size() {
            return base64.length() / 4L * 3 - (base64.endsWith("==") ? 2 : base64.endsWith("=") ? 1 : 0);
        }

        SourceFile file() {
            return new SourceFile(name, Base64.getDecoder().decode(base64));
        }
    }

    @Override
    public boolean isPlainApply() {
        return true;
    }

    @Override
    public Candidate plan(Workbench bench) {
        Snapshot snapshot = bench.snapshot();
        if (sourceRevision == null && !files.isEmpty()) {
            throw Problem.invalid(
                    "file names something in the repository, so sourceRevision must say at which commit, such as sourceRevision="
                            + snapshot.refs().defaultBranch() + ".");
        }
        Revision source = sourceRevision == null ? null : snapshot.resolve("sourceRevision", sourceRevision);
        Revision configuration = source == null ? snapshot.requireSourceHead() : source;
        SourceLayout layout = snapshot.layout(configuration);
        return Inputs.with(
                documents, layout.tree(), configuration, files, inputs -> plan(bench, inputs, layout, source));
    }

    private Candidate plan(Workbench bench, List<SourceFile> inputs, SourceLayout layout, @Nullable Revision source) {
        Submission submission = Inputs.read(inputs, bench.desired().catalog(), partition, allowEmpty);
        Message message = Message.of(
                "Apply " + describe(submission.roots()) + " to " + bench.state().name());
        return Candidate.of(
                bench.apply(submission, layout, source, partition, null),
                source == null ? message : message.with(Trailers.SOURCE_REVISION, source),
                partition);
    }

    @Override
    public Operation abridged() {
        List<Sent> digests = documents.stream()
                .map(sent ->
                        Sent.of(SourceFile.of(sent.name, Digest.of(sent.base64).hex())))
                .toList();
        return new Apply(digests, files, sourceRevision, partition, allowEmpty);
    }

    @Override
    public Operation withoutCredentials() {
        return new Apply(
                documents.stream().map(Apply::withoutCredentials).toList(),
                files,
                sourceRevision,
                partition,
                allowEmpty);
    }

    private static Sent withoutCredentials(Sent sent) {
        List<JsonNode> trees = sent.file().documents(Limits.AUTHORED).stream()
                .map(Document::tree)
                .toList();
        Map<String, String> replaced = new LinkedHashMap<>();
        for (JsonNode tree : trees) {
            if (tree.at("/spec/source/fromGit") instanceof ObjectNode git) {
                String repository = Nodes.text(git.path("repository"));
                // Over SSH the user is the account, which the next attempt needs too.
                String safe = repository.matches("(?i)https?:.*")
                        ? Redaction.urls(repository)
                        : repository.replaceFirst("(://[^:/@]*):[^/]*@", "$1@");
                if (!safe.equals(repository)) {
                    git.put("repository", safe);
                    replaced.put(repository, safe);
                }
            }
        }
        if (replaced.isEmpty()) {
            return sent;
        }
        String text = new String(sent.file().bytes(), UTF_8);
        for (Map.Entry<String, String> address : replaced.entrySet()) {
            text = text.replace(address.getKey(), address.getValue());
        }
        // The other bytes are kept, since digests cover them, unless the address was written with escapes.
        SourceFile edited = SourceFile.of(sent.name, text);
        boolean whole = new Faults()
                .attempt(() -> edited.documents(Limits.AUTHORED).stream()
                        .map(Document::tree)
                        .toList())
                .equals(Optional.of(trees));
        return Sent.of(
                whole
                        ? edited
                        : SourceFile.of(
                                sent.name, trees.stream().map(YamlWriter::write).collect(joining("---\n"))));
    }

    static String describe(Collection<ResourceId> roots) {
        List<ResourceId> named = roots.stream()
                .filter(root -> root.family() != Family.STACK_TEMPLATE)
                .toList();
        Collection<ResourceId> shown = named.isEmpty() ? roots : named;
        return shown.isEmpty()
                ? "an empty partition"
                : shown.size() <= 2
                        ? shown.stream().map(ResourceId::toString).collect(joining(" and "))
                        : roots.size() + " resources";
    }
}
