package io.stackgate.workflow.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.SourceContext;
import io.stackgate.model.projection.Projected;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.DesiredState;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.ObjectStore;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.SourceDeclarations;
import io.stackgate.workflow.write.proof.SourceComparison;
import io.stackgate.workflow.write.proof.Trailers;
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
    public String type() {
        return "apply";
    }

    @Override
    public Optional<Revision> readsAt(Snapshot snapshot) {
        return Optional.ofNullable(sourceRevision).map(name -> snapshot.resolve("sourceRevision", name));
    }

    @Override
    public boolean isPlainApply() {
        return true;
    }

    @Override
    public Candidate plan(OperationContext context) {
        Snapshot snapshot = context.snapshot();
        if (sourceRevision == null && !files.isEmpty()) {
            throw Problem.invalid(
                    "file names something in the repository, so sourceRevision must say at which commit, such as sourceRevision="
                            + snapshot.refs().defaultBranch() + ".");
        }
        Revision source = readsAt(snapshot).orElse(null);
        Revision configuration = source == null ? snapshot.requireSourceHead() : source;
        SourceDeclarations layout = snapshot.layout(configuration);
        return Inputs.with(
                context.budget(),
                documents,
                layout.tree(),
                configuration,
                files,
                inputs -> plan(context, inputs, layout, source));
    }

    private Candidate plan(
            OperationContext context, List<SourceFile> inputs, SourceDeclarations layout, @Nullable Revision source) {
        Submission submission = Inputs.read(inputs, context.desired().catalog(), partition, allowEmpty);
        CommitMessage message = CommitMessage.of("Apply " + describe(submission.roots()) + " to "
                + context.state().name());
        Projected projected = context.apply(submission, layout, source, partition, null);
        if (source == null) {
            return Candidate.of(projected, message, partition);
        }
        DesiredState result = projected.state();
        boolean used = !submission.units().isEmpty()
                || submission.roots().stream()
                        .flatMap(root -> result.resource(root).stream())
                        .anyMatch(root -> root.value().revisions().contains(source));
        CommitMessage recorded = used
                ? message.with(Trailers.SOURCE_REVISION, source)
                : files.isEmpty() ? message : message.with(Trailers.SPECIFICATION_REVISION, source);
        return Candidate.of(projected, recorded, partition)
                .warning(readingElsewhere(
                        submission, result, source, context.snapshot().objects()));
    }

    /** A warning for each Stack that comes without its template, and whose files are not what they are at the commit that was named. */
    private static List<String> readingElsewhere(
            Submission submission, DesiredState result, Revision named, ObjectStore objects) {
        return submission.stacks().stream()
                .filter(item -> !submission
                        .roots()
                        .contains(ResourceId.template(item.value().spec().template())))
                .flatMap(item -> result.template(item.value().spec().template()).stream()
                        .map(template -> template.value().spec().sourceContext())
                        .filter(context ->
                                context != null && context.repository().equals(SourceContext.OWN_REPOSITORY))
                        .filter(context -> result
                                .unitsOf(item.value().metadata().name())
                                .stream()
                                .flatMap(unit -> SourceComparison.Build.of(unit, result).stream())
                                .anyMatch(build -> build.revision().equals(context.revision())
                                        && !SourceComparison.differingFiles(
                                                        build,
                                                        new SourceComparison.Build(named, build.reads()),
                                                        objects)
                                                .isEmpty()))
                        .map(context ->
                                "Stack %s reads its files at %s, the commit of its template, and they differ at sourceRevision. Apply StackTemplate %s too."
                                        .formatted(
                                                item.value().metadata().name(),
                                                context.revision().abbreviated(),
                                                item.value().spec().template())))
                .toList();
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
