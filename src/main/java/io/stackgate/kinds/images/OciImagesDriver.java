package io.stackgate.kinds.images;

import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import org.springframework.stereotype.Component;

@Component
final class OciImagesDriver implements Driver<OciImages.Authored> {

    @Override
    public UnitKind kind() {
        return OciImages.KIND;
    }

    @Override
    public Class<OciImages.Authored> authoredType() {
        return OciImages.Authored.class;
    }

    @Override
    public Resolved resolve(OciImages.Authored spec, ResolutionContext resolution) {
        return Resolved.of(
                new OciImages.Desired(resolution.source().orElseThrow(), spec.build(), spec.publish(), null, null));
    }
}
