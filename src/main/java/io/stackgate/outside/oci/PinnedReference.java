package io.stackgate.outside.oci;

import io.stackgate.base.document.Digest;
import java.util.Optional;

/** Content in a registry, named by its digest: {@code host/path@sha256:<hex>}. */
public record PinnedReference(String repository, Digest digest) {
    public static final String SCHEME = "oci://";
    static final String DIGEST = "sha256:[0-9a-f]{64}";

    public static Optional<PinnedReference> parse(String uri) {
        int at = uri.lastIndexOf('@');
        return at > 0 && uri.substring(at + 1).matches(DIGEST)
                ? Optional.of(new PinnedReference(uri.substring(0, at), new Digest(uri.substring(at + 1))))
                : Optional.empty();
    }

    /** The same from {@code oci://host/path@sha256:<hex>}. */
    public static Optional<PinnedReference> ofUri(String uri) {
        return uri.startsWith(SCHEME) ? parse(uri.substring(SCHEME.length())) : Optional.empty();
    }

    public String uri() {
        return SCHEME + this;
    }

    @Override
    public String toString() {
        return repository + "@" + digest;
    }
}
