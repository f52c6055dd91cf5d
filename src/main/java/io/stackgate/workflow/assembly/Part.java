package io.stackgate.workflow.assembly;

import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Faults;
import io.stackgate.model.composition.StackMember;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import io.stackgate.outside.oci.BundleCache;
import io.stackgate.outside.oci.ConfigBundle;
import io.stackgate.outside.oci.OciManifest;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import java.util.List;

/** A component, with what it takes to publish it. */
sealed interface Part {

    StackMember member();

    BundleReceipt receipt();

    /** Puts its bundle into a repository, under its digest alone. */
    void pushTo(OciRepository target, BundleCache bundles);

    OciManifest manifest();

    /** Every object in its bundle, also in files that the receipt does not count as configuration. */
    default List<KubernetesObject> carried(BundleCache bundles) {
        return member().objects();
    }

    /** Files of the repository, which are packed here. */
    record Packed(StackMember member, BundleReceipt receipt, ConfigBundle bundle) implements Part {
        @Override
        public OciManifest manifest() {
            return bundle.manifest();
        }

        @Override
        public void pushTo(OciRepository target, BundleCache bundles) {
            bundle.pushTo(target);
        }
    }

    /** A bundle of some registry, which is copied as it is. */
    record Pulled(StackMember member, BundleReceipt receipt, PinnedReference bundle, OciManifest manifest)
            implements Part {
        @Override
        public void pushTo(OciRepository target, BundleCache bundles) {
            bundles.copy(bundle, target);
        }

        @Override
        public List<KubernetesObject> carried(BundleCache bundles) {
            return bundles.open(
                    bundle,
                    (unused, files) -> files.entrySet().stream()
                            .map(file -> new SourceFile(bundle.repository() + "/" + file.getKey(), file.getValue()))
                            .flatMap(file -> Manifests.read(file, new Faults()).stream())
                            .toList());
        }
    }
}
