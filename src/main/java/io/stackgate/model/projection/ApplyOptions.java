package io.stackgate.model.projection;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.source.ProjectDocument;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a submission is to be applied.
 *
 * @param sourceRevision the commit in which inline templates and direct Units find their files
 * @param partition the partition of which the submission is the whole membership
 * @param promotion the promotion that is being made, if this is one
 * @param ownPromotions whether each Stack keeps its own Promotion, rather than sharing the environment's
 * @param release if the submission is an App's template and Stack, the number of its Release. They then join the partition, and nothing leaves it
 * @param context captures the Project and Environment of this operation under a given Promotion
 */
public record ApplyOptions(
        @Nullable Revision sourceRevision,
        @Nullable String partition,
        @Nullable Promotion promotion,
        boolean ownPromotions,
        @Nullable Integer release,
        ProjectDocument.RevisionPolicy revisionPolicy,
        Function<@Nullable Promotion, ProjectionContext> context) {}
