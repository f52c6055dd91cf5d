package io.stackgate.query.history;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.app.CheckResult;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.Table;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a Unit came to be what it is. The first step is the Unit itself; each names the steps that it was made from. */
public record Lineage(List<Step> steps) {
    /** Whether the service has signed every step, and no step is unproven. */
    @JsonProperty
    public boolean unbroken() {
        return steps.stream().allMatch(step -> step.verified && step.unproven == null);
    }

    /**
     * One version of one Unit in one environment.
     *
     * @param commit the desired commit that first brought this version
     * @param restoredBy the rollback that has brought it back since
     * @param verified whether the service has signed the commits that made these bytes; if not, nobody's approval covers them
     * @param unproven why the steps that it names under {@code from} do not prove it, if they do not
     * @param sourceRevision the source commit that it is made from
     * @param promotion the pinned revisions, if it came by a promotion
     * @param receipt its evidence, if this version ever had any
     * @param checks the results for what its App delivered then
     */
    public record Step(
            int id,
            String environment,
            Address unit,
            String kind,
            HistoryEntry commit,
            @Nullable HistoryEntry restoredBy,
            boolean verified,
            @Nullable String unproven,
            @Nullable Revision sourceRevision,
            Promotion.@Nullable Spec promotion,
            @Nullable Proof receipt,
            List<CheckResult> checks,
            List<Link> from) {}

    /** A Receipt, and the artifacts that it describes. */
    public record Proof(Revision observedRevision, String observedAt, List<Product> artifacts) {}

    /** An artifact: the digest of its document, and where the thing itself is. */
    public record Product(String name, Digest digest, List<String> uris) {}

    /** What a step took from another. */
    public record Link(int step, Via via) {}

    /** How a step took it. */
    public enum Via {
        /** From a Receipt or an artifact of the same environment. */
        EVIDENCE,
        /** An artifact, imported by a promotion. */
        IMPORT,
        /** Values or a template, taken over by a promotion. */
        PROMOTION;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    /** The address is a Unit's, or an artifact's, which stands for its producer. */
    public static Lineage of(EnvironmentState state, String address) {
        Address unit = Stream.of(new Address(address), new ResourceId(Family.ARTIFACT, address).address())
                .filter(candidate -> Address.parse(candidate.value())
                        .flatMap(state.desired()::unit)
                        .filter(found -> candidate.value().equals(address)
                                || found.value().kind().artifacts().containsKey(RelativePath.lastSegment(address)))
                        .isPresent())
                .findFirst()
                .orElseThrow(() -> Problem.notFound(
                        "There is no Unit or artifact " + Wording.quote(address) + " in " + state.name() + "."));
        return new LineageTracer(state.snapshot()).trace(state, unit);
    }

    public Table table() {
        return Table.of(
                List.of(
                        "STEP",
                        "ENVIRONMENT",
                        "UNIT",
                        "REVISION",
                        "AUTHOR",
                        "APPROVED BY",
                        "SOURCE",
                        "RECEIPT",
                        "FROM",
                        "BROKEN"),
                steps,
                step -> Stream.of(
                        step.id,
                        step.environment,
                        step.unit,
                        step.commit.revision(),
                        step.commit.author(),
                        step.commit.approvedBy(),
                        step.sourceRevision,
                        step.receipt == null ? null : step.receipt.observedRevision,
                        step.from.stream()
                                .map(link -> link.step + " (" + link.via + ")")
                                .toList(),
                        step.verified ? step.unproven : "It is not signed by the service."));
    }
}
