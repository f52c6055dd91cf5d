package io.stackgate.kinds;

import io.stackgate.kinds.frontend.Frontend;
import io.stackgate.kinds.images.OciImages;
import io.stackgate.kinds.kubernetes.ComponentUnit;
import io.stackgate.kinds.kubernetes.KubernetesManifests;
import io.stackgate.kinds.terraform.Terraform;
import io.stackgate.kinds.vite.ViteOciBundle;
import io.stackgate.model.state.Catalog;
import io.stackgate.model.state.RequestLimits;
import java.util.Set;

/** Every kind of Unit, for reading documents where no driver is installed. */
public final class UnitKinds {
    private UnitKinds() {}

    public static Catalog catalog() {
        return new Catalog(
                Set.of(
                        KubernetesManifests.KIND,
                        ComponentUnit.KIND,
                        Terraform.KIND,
                        OciImages.KIND,
                        ViteOciBundle.KIND,
                        Frontend.KIND),
                new RequestLimits(Integer.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE),
                0);
    }
}
