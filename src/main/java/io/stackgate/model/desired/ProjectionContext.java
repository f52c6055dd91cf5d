package io.stackgate.model.desired;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.OmitNulls;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.RelativePath;
import java.util.Base64;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The Project, Environment and Promotion under which Stacks were projected, kept so that they can be projected again.
 */
@Tag(field = "kind", value = "ProjectionContext")
@OmitNulls
public record ProjectionContext(
        @Between(min = 1, max = 1) int schema,
        String environment,
        String projectFile,
        String environmentFile,
        ObjectNode projectDocument,
        ObjectNode environmentDocument,
        String projectBytes,
        String environmentBytes,
        @Nullable ObjectNode promotionDocument,
        Digest digest) {

    public static final String FOLDER = ".gitopsctr/projection-contexts";

    public static ProjectionContext capture(
            String name, Document project, Document environment, @Nullable Promotion promotion) {
        Function<Digest, ProjectionContext> context = digest -> new ProjectionContext(
                1,
                name,
                RelativePath.lastSegment(project.file().name()),
                RelativePath.lastSegment(environment.file().name()),
                (ObjectNode) project.tree(),
                (ObjectNode) environment.tree(),
                Base64.getEncoder().encodeToString(project.file().bytes()),
                Base64.getEncoder().encodeToString(environment.file().bytes()),
                promotion == null ? null : promotion.document(),
                digest);
        return context.apply(context.apply(Digest.of("")).actualDigest());
    }

    public static String path(Digest digest) {
        return FOLDER + "/" + digest.hex() + ".json";
    }

    public Digest actualDigest() {
        return Digest.of(Binder.write(this).without("digest"));
    }

    public Optional<Promotion> promotion() {
        return Optional.ofNullable(promotionDocument)
                .map(document -> Binder.read(
                        document.deepCopy().without("$schema"), Promotion.class, Origin.file(path(digest))));
    }

    /** What {@code fromEnvironment} reads: the Environment's spec as it was written, with its name. */
    public JsonNode environmentValues() {
        ObjectNode values = Nodes.object().put("name", environment);
        return environmentDocument.get("spec") instanceof ObjectNode spec ? values.setAll(spec) : values;
    }
}
