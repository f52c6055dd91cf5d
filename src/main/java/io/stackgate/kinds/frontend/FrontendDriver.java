package io.stackgate.kinds.frontend;

import io.stackgate.base.binding.Binder;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import org.springframework.stereotype.Component;

@Component
final class FrontendDriver implements Driver<Frontend.Authored> {

    @Override
    public UnitKind kind() {
        return Frontend.KIND;
    }

    @Override
    public Class<Frontend.Authored> authoredType() {
        return Frontend.Authored.class;
    }

    @Override
    public Resolved resolve(Frontend.Authored spec, ResolutionContext resolution) {
        Frontend.Inputs inputs = Binder.read(
                spec.inputs(), Frontend.Inputs.class, resolution.origin().below("/inputs"));
        return Resolved.of(
                new Frontend.Desired(resolution.source().orElse(null), inputs, spec.pull(), resolution.inputs()));
    }
}
