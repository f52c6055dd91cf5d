package io.stackgate.kinds.vite;

import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import org.springframework.stereotype.Component;

@Component
final class ViteOciBundleDriver implements Driver<ViteOciBundle.Authored> {

    @Override
    public UnitKind kind() {
        return ViteOciBundle.KIND;
    }

    @Override
    public Class<ViteOciBundle.Authored> authoredType() {
        return ViteOciBundle.Authored.class;
    }

    @Override
    public Resolved resolve(ViteOciBundle.Authored spec, ResolutionContext resolution) {
        return Resolved.of(
                new ViteOciBundle.Desired(resolution.source().orElseThrow(), spec.build(), spec.publish(), null, null));
    }
}
