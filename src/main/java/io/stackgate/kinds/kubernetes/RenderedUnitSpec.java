package io.stackgate.kinds.kubernetes;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.document.Digest;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.manifest.KubernetesObject.Identity;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The desired spec of a kind whose payload is Kubernetes objects. */
public interface RenderedUnitSpec extends UnitSpec {

    Delivery delivery();

    KubernetesManifests.Materialization materialization();

    default List<KubernetesManifests.Item> inventory() {
        return materialization().metadata().inventory();
    }

    /** For objects that name none; null for the context's. */
    default @Nullable String defaultNamespace() {
        return null;
    }

    @Override
    default Optional<Digest> payloadDigest() {
        return Optional.of(materialization().digest());
    }

    @Override
    default Optional<Destination> destination() {
        return Optional.of(new Destination(delivery().cluster(), requireNonNullElse(defaultNamespace(), "")));
    }

    @Override
    default boolean needsReceipt() {
        return !(delivery() instanceof Delivery.External external) || external.observer() != null;
    }

    @Override
    default boolean isOnlyAccepted() {
        return delivery() instanceof Delivery.Direct direct
                && direct.allWaits().isEmpty()
                && !(direct.waitsForWorkloads()
                        && inventory().stream().anyMatch(item -> item.identity().isWorkload()));
    }

    @Override
    default List<Identity> dataHolders() {
        return inventory().stream()
                .map(KubernetesManifests.Item::identity)
                .filter(Identity::holdsData)
                .toList();
    }

    /** Whether pruning or, with {@code whole}, a teardown spares claims, Namespaces and definitions. */
    default boolean keepsData(boolean whole) {
        return delivery() instanceof Delivery.Direct direct && Boolean.TRUE.equals(direct.keepData());
    }

    /** Whether an outside deliverer prunes is not known here, so it may. */
    @Override
    default boolean mayDelete(boolean whole, boolean policyDeletes) {
        return !(delivery() instanceof Delivery.Direct direct)
                || (!keepsData(whole) && (whole ? policyDeletes : direct.prune()));
    }

    @Override
    default boolean isExternal() {
        return delivery() instanceof Delivery.External;
    }
}
