package io.stackgate.workflow.write.proof;

import io.stackgate.base.tree.Revision;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a promotion rests on, and where it goes beyond that.
 * @param proof null for Releases, which each have their own
 * @param commitsRun those that the source ran, where the specification's commit has other shared files
 */
public record PromotionBasis(@Nullable ProvingUnits proof, List<Unproven> unproven, List<Revision> commitsRun) {}
