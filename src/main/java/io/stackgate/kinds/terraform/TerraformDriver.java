package io.stackgate.kinds.terraform;

import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import org.springframework.stereotype.Component;

@Component
final class TerraformDriver implements Driver<Terraform.Authored> {

    @Override
    public UnitKind kind() {
        return Terraform.KIND;
    }

    @Override
    public Class<Terraform.Authored> authoredType() {
        return Terraform.Authored.class;
    }

    @Override
    public Resolved resolve(Terraform.Authored spec, ResolutionContext resolution) {
        return Resolved.of(new Terraform.Desired(
                resolution.source().orElseThrow(), spec.terraform(), spec.inputs(), resolution.inputs()));
    }
}
