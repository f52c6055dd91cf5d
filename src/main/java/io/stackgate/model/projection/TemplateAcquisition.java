package io.stackgate.model.projection;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.SourceContext;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.Acquisition;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.source.UnitTemplate;
import org.jspecify.annotations.Nullable;

/** Gets a StackTemplate's content, from the request, from Git or from a promotion's source, and records how. */
record TemplateAcquisition(ProjectionScope scope, ApplyOptions options) {
    /** A template, and the document in which its content was written. */
    record Acquired(StackTemplate template, @Nullable Origin content) {}

    Acquired acquire(Submission.Item<AuthoredTemplate> item) {
        Document document = item.document();
        Metadata metadata = ResourceIdentities.ofRoot(
                ResourceId.template(item.value().metadata().name()), scope.desired(), options, document);
        if (item.value().spec() instanceof AuthoredTemplate.Content content) {
            TemplateRules.check(content, document, scope.drivers().catalog());
            StackTemplate.Spec spec = StackTemplate.Spec.of(
                    content, Acquisition.inline(document.digest()), inlineContext(metadata.name(), content, document));
            return new Acquired(new StackTemplate(metadata, spec), document);
        }
        Acquisition.Selected source = ((AuthoredTemplate.Selector) item.value().spec()).source();
        return source instanceof Acquisition.FromGit git
                ? fromGit(metadata, git.fromGit(), document.below("/spec/source/fromGit"))
                : fromPromotion(
                        metadata, (Acquisition.FromPromotion) source, document.below("/spec/source/fromPromotion"));
    }

    private @Nullable SourceContext inlineContext(String name, AuthoredTemplate.Content content, Origin origin) {
        if (content.unitTemplates().values().stream().noneMatch(UnitTemplate::hasSource)) {
            return null;
        }
        if (options.sourceRevision() != null) {
            return new SourceContext(SourceContext.OWN_REPOSITORY, options.sourceRevision());
        }
        return scope.desired()
                .template(name)
                .map(stored -> stored.value().spec())
                .filter(before -> before.contentDigest().equals(content.digest()))
                .map(StackTemplate.Spec::sourceContext)
                .orElseThrow(
                        () -> origin.refuse(
                                "/spec/unitTemplates",
                                "StackTemplate " + name
                                        + " has Units made from the repository's files. Say from which commit with sourceRevision, such as ?sourceRevision=main."));
    }

    private Acquired fromGit(Metadata metadata, Acquisition.GitRequest request, Origin origin) {
        SourceContext context;
        try {
            context = scope.sources().acquire(request.repository(), request.revision());
        } catch (Problem problem) {
            throw problem.placed(origin, "");
        }
        Tree files = scope.sources().tree(context.revision());
        Entry file = files.file(request.path())
                .orElseThrow(() -> origin.refuse(
                        "/path",
                        "There is no file %s at %s (%s). Check the path and the revision."
                                .formatted(
                                        Wording.quote(request.path()),
                                        request.revision(),
                                        context.revision().abbreviated())));
        Document document = files.source(file, Limits.AUTHORED).document(Limits.AUTHORED);
        if (request.documentDigest() != null && !request.documentDigest().equals(document.digest())) {
            throw origin.refuse(
                    "/documentDigest",
                    "The file has the digest %s, not the documentDigest %s. Check that it is the file that you mean."
                            .formatted(document.digest(), request.documentDigest()));
        }
        AuthoredTemplate selected = document.as(AuthoredTemplate.class);
        if (!selected.metadata().name().equals(metadata.name())) {
            throw origin.refuse(
                    "/path",
                    "That file holds StackTemplate %s, not %s. Give both the same name."
                            .formatted(selected.metadata().name(), metadata.name()));
        }
        if (!(selected.spec() instanceof AuthoredTemplate.Content content)) {
            throw origin.refuse(
                    "/path", "That file only selects another template. Name the file that holds the content.");
        }
        TemplateRules.check(content, document, scope.drivers().catalog());
        Acquisition acquisition = new Acquisition(
                document.digest(),
                new Acquisition.FromGit(new Acquisition.GitRequest(
                        context.repository(), request.revision(), request.path(), request.documentDigest())),
                new Acquisition.ResolvedGit(
                        new Acquisition.GitFile(context.repository(), context.revision(), request.path())));
        return new Acquired(
                new StackTemplate(metadata, StackTemplate.Spec.of(content, acquisition, context)), document);
    }

    private Acquired fromPromotion(Metadata metadata, Acquisition.FromPromotion request, Origin origin) {
        if (options.promotion() == null) {
            throw origin.refuse(
                    "",
                    "source.fromPromotion needs a promotion to take the template from. Use promote, or apply the template's content.");
        }
        PromotionSource source = scope.sourceOf(options.promotion());
        Stack stack = source.stack(request.fromPromotion().stack(), origin.below("/stack"));
        String name = stack.spec().templateRef().name();
        if (!name.equals(metadata.name())) {
            throw origin.refuse(
                    "/stack",
                    "In %s, %s uses the template '%s', not '%s'. Give this one the same name."
                            .formatted(source, stack.id(), name, metadata.name()));
        }
        Stored<StackTemplate> stored = source.desired()
                .template(name)
                .filter(found -> !found.value().isDeleting())
                .orElseThrow(() -> origin.refuse(
                        "/stack",
                        "In %s, StackTemplate %s is being deleted. Supply its content instead."
                                .formatted(source, name)));
        StackTemplate template = stored.value();
        Promotion.Source pinned = source.pinned();
        Acquisition.Lineage lineage = new Acquisition.Lineage(
                pinned.environment(),
                pinned.desiredRef(),
                pinned.desiredRevision(),
                stack.name(),
                stack.metadata().uid(),
                name,
                template.metadata().uid(),
                template.spec().contentDigest());
        Acquisition acquisition = new Acquisition(
                Digest.of(source.desired().tree().read(stored.file())),
                request,
                new Acquisition.ResolvedPromotion(lineage));
        return new Acquired(
                new StackTemplate(
                        metadata,
                        StackTemplate.Spec.of(
                                template.spec().content(),
                                acquisition,
                                template.spec().sourceContext())),
                null);
    }
}
