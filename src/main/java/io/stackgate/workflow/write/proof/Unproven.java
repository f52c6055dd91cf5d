package io.stackgate.workflow.write.proof;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.Address;
import io.stackgate.outside.git.CommitMessage;
import java.util.List;

/** A Unit that a promotion changes to something which its source has not run. */
public record Unproven(Address unit, String reason) {
    /** A commit's message lists no more. Its Change has them all. */
    private static final int IN_A_COMMIT = 100;

    /** The members of a refusal, and the form of the list in a commit. */
    public record Refused(List<Unproven> unproven) implements Problem.Members {}

    public static CommitMessage noting(List<Unproven> all, CommitMessage message) {
        if (all.isEmpty()) {
            return message;
        }
        CommitMessage listed = message.with(
                Trailers.UNPROVEN,
                JsonWriter.canonical(
                        Binder.write(new Refused(all.stream().limit(IN_A_COMMIT).toList()))
                                .path("unproven")));
        return all.size() > IN_A_COMMIT ? listed.with(Trailers.UNPROVEN_COUNT, all.size()) : listed;
    }

    /** Those that a commit's message lists. */
    public static List<Unproven> in(CommitMessage message) {
        return message.trailer(Trailers.UNPROVEN)
                .flatMap(list -> new Faults()
                        .attempt(() -> SourceFile.of("trailer.json", "{\"unproven\": " + list + "}")
                                .document(Limits.STORED)
                                .as(Refused.class)
                                .unproven))
                .orElse(List.of());
    }

    public Fault fault() {
        return Fault.of(unit.id() + ": " + reason);
    }
}
