package io.stackgate.workflow.review;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.composition.CertifiedStackTemplate;
import io.stackgate.model.projection.RollbackProjection;
import io.stackgate.model.resource.Family;
import io.stackgate.workflow.app.Deploy;
import io.stackgate.workflow.app.RemoveApp;
import io.stackgate.workflow.write.Apply;
import io.stackgate.workflow.write.Delete;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Reproject;
import io.stackgate.workflow.write.Rollback;
import io.stackgate.workflow.write.StackUpload;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An operation as a Change keeps it. This is a released format: fields may be added with a default, and none may change.
 * The operations themselves are free to.
 */
sealed interface StoredOperation {
    Operation operation();

    static StoredOperation of(Operation operation) {
        if (operation instanceof Apply it) {
            List<StoredFile> sent = it.documents().stream()
                    .map(file -> new StoredFile(file.name(), file.base64()))
                    .toList();
            return new StoredApply(sent, it.files(), it.sourceRevision(), it.partition(), it.allowEmpty());
        } else if (operation instanceof Promote it) {
            return new StoredPromote(
                    it.from(),
                    it.files(),
                    it.partition(),
                    it.allowEmpty(),
                    it.specificationRevision(),
                    it.sourceDesiredRevision(),
                    it.sourceObservedRevision(),
                    it.allowUnproven());
        } else if (operation instanceof StackUpload it) {
            return new StoredUpload(
                    it.bases(),
                    it.sourceRevision(),
                    it.partition(),
                    it.kept(),
                    it.overrides(),
                    it.kubeContext(),
                    it.usualContext(),
                    it.claimsAlone(),
                    it.warnings());
        } else if (operation instanceof Rollback it) {
            return new StoredRollback(it.to(), it.reason(), it.units(), it.stacks(), it.added(), it.ofApps());
        } else if (operation instanceof Deploy it) {
            return new StoredDeploy(
                    it.releases().stream().map(ReleaseName::toString).toList(), it.allowUnproven(), it.takeOver());
        } else if (operation instanceof RemoveApp it) {
            return new StoredRemoveApp(it.app());
        } else if (operation instanceof Delete it) {
            return new StoredDelete(it.family(), it.name(), it.uid());
        } else if (operation instanceof Reproject it) {
            return new StoredReproject(it.stacks());
        }
        throw new IllegalArgumentException(operation.type() + " is never reviewed");
    }

    record StoredFile(String name, String base64) {}

    @Tag(field = "type", value = "apply")
    record StoredApply(
            List<StoredFile> documents,
            List<String> files,
            @Nullable String sourceRevision,
            @Nullable String partition,
            boolean allowEmpty)
            implements StoredOperation {
        @Override
        public Operation operation() {
            List<Apply.Sent> sent = documents.stream()
                    .map(file -> new Apply.Sent(file.name, file.base64))
                    .toList();
            return new Apply(sent, files, sourceRevision, partition, allowEmpty);
        }
    }

    @Tag(field = "type", value = "promote")
    record StoredPromote(
            String from,
            List<String> files,
            @Nullable String partition,
            boolean allowEmpty,
            @Nullable String specificationRevision,
            @Nullable String sourceDesiredRevision,
            @Nullable String sourceObservedRevision,
            @Nullable String allowUnproven)
            implements StoredOperation {
        @Override
        public Operation operation() {
            return new Promote(
                    from,
                    files,
                    partition,
                    allowEmpty,
                    specificationRevision,
                    sourceDesiredRevision,
                    sourceObservedRevision,
                    allowUnproven);
        }
    }

    @Tag(field = "type", value = "upload")
    record StoredUpload(
            List<CertifiedStackTemplate> bases,
            @Nullable Revision sourceRevision,
            @Nullable String partition,
            List<String> kept,
            Map<String, String> overrides,
            @Nullable String kubeContext,
            @Nullable String usualContext,
            boolean claimsAlone,
            List<String> warnings)
            implements StoredOperation {
        @Override
        public Operation operation() {
            return new StackUpload(
                    bases,
                    sourceRevision,
                    partition,
                    kept,
                    overrides,
                    kubeContext,
                    usualContext,
                    claimsAlone,
                    warnings);
        }
    }

    @Tag(field = "type", value = "rollback")
    record StoredRollback(
            String to,
            String reason,
            List<String> units,
            List<String> stacks,
            RollbackProjection.@Nullable Added added,
            @Default("{}") Map<String, Revision> apps)
            implements StoredOperation {
        @Override
        public Operation operation() {
            return new Rollback(to, reason, units, stacks, added, apps);
        }
    }

    @Tag(field = "type", value = "delete")
    record StoredDelete(Family family, String name, String uid) implements StoredOperation {
        @Override
        public Operation operation() {
            return new Delete(family, name, uid);
        }
    }

    @Tag(field = "type", value = "reproject")
    record StoredReproject(List<String> stacks) implements StoredOperation {
        @Override
        public Operation operation() {
            return new Reproject(stacks);
        }
    }

    @Tag(field = "type", value = "deploy")
    record StoredDeploy(List<String> releases, @Nullable String allowUnproven, boolean takeOver)
            implements StoredOperation {
        @Override
        public Operation operation() {
            return new Deploy(releases.stream().map(ReleaseName::parse).toList(), allowUnproven, takeOver);
        }
    }

    @Tag(field = "type", value = "remove-app")
    record StoredRemoveApp(String app) implements StoredOperation {
        @Override
        public Operation operation() {
            return new RemoveApp(app);
        }
    }
}
