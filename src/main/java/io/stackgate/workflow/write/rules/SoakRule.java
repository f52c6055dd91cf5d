package io.stackgate.workflow.write.rules;

import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Objection;
import io.stackgate.workflow.write.Rule;
import io.stackgate.workflow.write.proof.PromotionBasis;
import io.stackgate.workflow.write.proof.SoakTime;
import java.util.Optional;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** What a promotion rests on has stood in the source for as long as the Policy asks. */
@Component
@Order(100)
record SoakRule(SoakTime soak) implements Rule {

    @Override
    public Optional<Objection> onCandidate(CheckedWrite checked) {
        return Optional.ofNullable(checked.candidate().provenance())
                .map(PromotionBasis::proof)
                .flatMap(proof ->
                        Objection.from(() -> soak.require(proof, checked.base().environment())));
    }
}
