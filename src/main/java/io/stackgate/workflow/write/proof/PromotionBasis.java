package io.stackgate.workflow.write.proof;

import io.stackgate.base.tree.Revision;
import java.util.List;

/**
 * What a promotion rests on, and where it goes beyond that.
 *
 * @param commitsRun those that the source ran, where the specification's commit has other shared files
 */
public record PromotionBasis(ProvingUnits proof, List<Unproven> unproven, List<Revision> commitsRun) {}
