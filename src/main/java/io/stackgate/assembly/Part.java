package io.stackgate.assembly;

import io.stackgate.composition.Member;
import io.stackgate.oci.BundleCache;
import io.stackgate.oci.ConfigBundle;
import io.stackgate.oci.OciManifest;
import io.stackgate.oci.OciRepository;
import io.stackgate.oci.Pinned;
import io.stackgate.process.Workspace;

/** A component, with what it takes to publish it. */
sealed interface Part {

    Member member();

    BundleReceipt receipt();

    /** Puts its bundle into a repository, under its digest alone. */
    void pushTo(OciRepository target, BundleCache bundles);

    OciManifest manifest();

    /** Files of the repository, which are packed here. */
    record Packed(Member member, BundleReceipt receipt, ConfigBundle bundle) implements Part {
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
    record Pulled(Member member, BundleReceipt receipt, Pinned bundle, OciManifest manifest) implements Part {
        @Override
        public void pushTo(OciRepository target, BundleCache bundles) {
            try (Workspace scratch = Workspace.create()) {
                target.copy(
                        bundles.repository(bundle.repository()),
                        bundle.digest(),
                        bundle.digest().value(),
                        scratch.resolve("blob"));
            }
        }
    }
}
