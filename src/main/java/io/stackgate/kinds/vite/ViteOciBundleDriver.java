package io.stackgate.kinds.vite;

import io.stackgate.driver.Driver;
import io.stackgate.driver.Resolution;
import io.stackgate.resource.UnitKind;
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
    public Resolved resolve(ViteOciBundle.Authored spec, Resolution resolution) {
        return Resolved.of(
                new ViteOciBundle.Desired(resolution.source().orElseThrow(), spec.build(), spec.publish(), null, null));
    }
}
