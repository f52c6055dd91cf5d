package io.stackgate.workflow.app;

import io.stackgate.base.document.Document;
import io.stackgate.base.document.Format;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppDocument;
import io.stackgate.model.app.AppStack;
import io.stackgate.model.diff.UnitImages;
import io.stackgate.model.driver.Drivers;
import io.stackgate.model.driver.RenderOptions;
import io.stackgate.model.manifest.ImageReference;
import io.stackgate.model.projection.ApplyOptions;
import io.stackgate.model.projection.ProjectionScope;
import io.stackgate.model.projection.Submission;
import io.stackgate.model.projection.SubmissionApplier;
import io.stackgate.model.resource.Address;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.Indexes;
import io.stackgate.project.Snapshot;
import io.stackgate.project.controls.SourceDeclarations;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds out which version of an image an App's own files name, for its first Release. */
final class ManifestImages {
    private ManifestImages() {}

    /** As the first of its environments that uses the image renders it. */
    static ImageReference find(Snapshot snapshot, App app, Revision commit, AppDocument.Image image, Drivers drivers) {
        ImageReference wanted = ImageReference.parse(image.repository());
        return app.environments().stream()
                .flatMap(environment -> imagesIn(snapshot, app, commit, environment, image, drivers))
                .filter(wanted::isSameRepository)
                .findFirst()
                .orElseThrow(() -> app.document()
                        .refuse(
                                "/spec/images/" + app.images().indexOf(image) + "/repository",
                                "The App's files name no version of %s. Correct the repository, or give one with image=%1$s:<tag>."
                                        .formatted(image.repository())));
    }

    private static Stream<ImageReference> imagesIn(
            Snapshot snapshot, App app, Revision commit, String environment, AppDocument.Image image, Drivers drivers) {
        AppStack stack = new AppStack(app, environment, drivers.catalog());
        List<Document> documents =
                stack.documents(snapshot.objects().tree(commit), List.of(), AppStack.UNIT, Optional.empty());
        if (stack.isTemplate()) {
            return documents
                    .get(1)
                    .tree()
                    .at("/spec/parameters/" + image.parameter())
                    .stringValueOpt()
                    .map(ImageReference::parse)
                    .stream();
        }
        Tree nothing = snapshot.objects().emptyTree();
        Indexes indexes = new Indexes(drivers.catalog());
        SourceDeclarations layout = snapshot.controls().layout();
        RenderOptions rendering = new RenderOptions(
                snapshot.project().name(),
                snapshot.controls().environment(environment).policy().cluster(),
                false);
        DesiredState rendered = SubmissionApplier.apply(
                        new ProjectionScope(
                                indexes.desired(nothing),
                                indexes.observed(nothing, nothing),
                                snapshot.sources(),
                                drivers,
                                Runnable::run,
                                Format.YAML,
                                rendering,
                                true),
                        Submission.of(documents, drivers.catalog()),
                        new ApplyOptions(
                                commit,
                                null,
                                null,
                                true,
                                null,
                                layout.project().spec().sourceRevisionPolicy(),
                                under -> layout.context(environment, under)))
                .state();
        return UnitImages.of(Address.of(app.name(), AppStack.UNIT), rendered).stream();
    }
}
