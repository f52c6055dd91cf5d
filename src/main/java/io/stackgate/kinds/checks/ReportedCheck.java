package io.stackgate.kinds.checks;

import io.stackgate.kinds.effect.CheckContext;
import io.stackgate.kinds.effect.CheckKind;
import io.stackgate.kinds.effect.CheckVerdict;
import io.stackgate.model.app.Check;
import org.springframework.stereotype.Component;

/** Waits for the word of CI or of a person. */
@Component
final class ReportedCheck implements CheckKind<Check.Reported> {
    @Override
    public Class<Check.Reported> method() {
        return Check.Reported.class;
    }

    @Override
    public boolean isAwaited() {
        return true;
    }

    @Override
    public CheckVerdict run(Check.Reported method, CheckContext context) {
        return new CheckVerdict(false, "No report came within " + method.timeout() + ".", null, "");
    }
}
