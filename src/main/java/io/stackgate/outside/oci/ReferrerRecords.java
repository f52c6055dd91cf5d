package io.stackgate.outside.oci;

import static java.util.Comparator.comparing;

import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** JSON documents that are attached to a manifest as its referrers, in ConfigHub's form. */
public record ReferrerRecords(OciRepository repository) {
    private static final String TYPE = "application/vnd.confighub.record.v1+json";
    private static final int MOST = 200;

    /** Attaching the same document again changes nothing. */
    public void attach(OciManifest subject, String title, byte[] document) {
        ObjectNode tree = OciManifest.withLayer(TYPE, Descriptor.of(TYPE, title, document));
        OciManifest record =
                OciManifest.of(tree.set("subject", subject.descriptor().write()));
        repository.push(record, unused -> document);
        if (repository.referrers(subject.digest()).isEmpty()) {
            List<OciManifest.Listed> known = listedUnderTag(subject.digest());
            if (known.stream().noneMatch(other -> other.descriptor().digest().equals(record.digest()))) {
                List<OciManifest.Listed> all = Stream.concat(known.stream(), Stream.of(record.listed(Map.of())))
                        .toList();
                repository.tag(fallbackTag(subject.digest()), OciManifest.index(all, Map.of()));
            }
        }
    }

    /** The documents that are attached to a manifest. Given a digest, only the one that has it. */
    public List<SourceFile> of(Digest subject, @Nullable Digest wanted) {
        return repository.referrers(subject).orElseGet(() -> listedUnderTag(subject)).stream()
                .filter(referrer -> TYPE.equals(referrer.artifactType()))
                .limit(MOST)
                .flatMap(referrer -> repository.manifest(referrer.descriptor().digest()).layers().stream()
                        .limit(1))
                .filter(layer -> wanted == null || layer.digest().equals(wanted))
                .distinct()
                .sorted(comparing(layer -> layer.digest().value()))
                .map(layer -> new SourceFile(
                        "the record of " + new PinnedReference(repository.name(), subject),
                        repository.read(layer, Limits.AUTHORED.bytes())))
                .toList();
    }

    /** Where a registry has no referrers API, its clients keep the list themselves. */
    private List<OciManifest.Listed> listedUnderTag(Digest subject) {
        return repository.find(fallbackTag(subject)).map(OciManifest::entries).orElse(List.of());
    }

    private static String fallbackTag(Digest subject) {
        return "sha256-" + subject.hex();
    }
}
