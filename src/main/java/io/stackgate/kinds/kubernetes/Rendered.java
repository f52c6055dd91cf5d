package io.stackgate.kinds.kubernetes;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.document.Digest;
import io.stackgate.resource.UnitSpec;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The desired spec of a kind whose payload is Kubernetes objects. */
interface Rendered extends UnitSpec {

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
}
