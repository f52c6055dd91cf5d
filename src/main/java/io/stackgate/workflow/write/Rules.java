package io.stackgate.workflow.write;

import io.stackgate.project.EnvironmentState;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** The one list of rules. */
@Component
public record Rules(List<Rule> all) {

    public Optional<Objection> onRequest(EnvironmentState base, Write write) {
        return first(rule -> rule.onRequest(base, write));
    }

    Optional<Objection> onCandidate(CheckedWrite checked) {
        return first(rule -> rule.onCandidate(checked));
    }

    /** Every objection, since a Change shows all that it waits for. */
    public List<Objection> atLanding(LandingAttempt attempt) {
        return all.stream().flatMap(rule -> rule.atLanding(attempt).stream()).toList();
    }

    static void refuse(Optional<Objection> objection) {
        if (objection.isPresent()) {
            throw objection.get().refusal();
        }
    }

    private Optional<Objection> first(Function<Rule, Optional<Objection>> question) {
        return all.stream().map(question).flatMap(Optional::stream).findFirst();
    }
}
