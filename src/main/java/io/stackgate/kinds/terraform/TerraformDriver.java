package io.stackgate.kinds.terraform;

import io.stackgate.driver.Driver;
import io.stackgate.driver.Resolution;
import io.stackgate.resource.UnitKind;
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
    public Resolved resolve(Terraform.Authored spec, Resolution resolution) {
        return Resolved.of(new Terraform.Desired(
                resolution.source().orElseThrow(), spec.terraform(), spec.inputs(), resolution.inputs()));
    }
}
