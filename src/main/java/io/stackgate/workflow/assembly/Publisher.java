package io.stackgate.workflow.assembly;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.outside.oci.BundleCache;
import io.stackgate.outside.oci.OciManifest;
import io.stackgate.outside.oci.OciRepository;
import io.stackgate.outside.oci.PinnedReference;
import io.stackgate.outside.oci.ReferrerRecords;
import io.stackgate.project.Project;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Pushes a certified stack to one tag of a registry. The tag moves last, so it never names anything incomplete. */
public final class Publisher {
    private static final String TAG = "\\w[\\w.-]{0,127}";
    private static final Pattern TARGET = Pattern.compile("(?:oci://)?([^@\\s]+?/[^:@\\s]+)(?::(" + TAG + "))?");
    private static final String RECEIPT = "receipt.json";

    private final BundleCache bundles;
    private final OciRepository repository;
    private final ReferrerRecords records;
    private final String tag;
    private final boolean allowSecrets;

    /**
     * A published stack.
     *
     * @param index what certifies, uploads or places it again
     * @param release the flattened form
     */
    public record Published(
            String name,
            String index,
            Digest digest,
            String tag,
            String release,
            Digest compositionDigest,
            List<DestinationlessRender.Summary> components,
            List<String> warnings) {}

    /**
     * A flattened release.
     *
     * @param indexDigest what its receipt links to: the digest that publishing the same stack gives
     */
    public record Released(
            String name,
            String release,
            Digest digest,
            String tag,
            Digest indexDigest,
            int objectCount,
            List<String> hubObjects) {}

    /** The target is {@code oci://<repository>}, with a tag unless that is {@code latest}. */
    public Publisher(Project project, Caller caller, String target, boolean allowSecrets) {
        caller.requireSomewhere(Role.SUBMITTER, project.scope());
        Matcher parts = TARGET.matcher(target);
        if (!parts.matches()) {
            throw Problem.invalid(
                    Wording.quote(target) + " is no place to push to. Write oci://<registry>/<repository>:<tag>.");
        }
        this.bundles = project.bundles();
        this.repository = bundles.repository(parts.group(1));
        this.records = new ReferrerRecords(repository);
        this.tag = requireNonNullElse(parts.group(2), "latest");
        this.allowSecrets = allowSecrets;
    }

    public Published publish(Assembly assembly) {
        Publication publication = new Publication(assembly);
        requireNoSecret(assembly.parts().stream().flatMap(part -> part.carried(bundles).stream()));
        Map<String, OciManifest> sideTags = new LinkedHashMap<>();
        for (Part part : assembly.parts()) {
            part.pushTo(repository, bundles);
            records.attach(part.manifest(), RECEIPT, part.receipt().bytes());
            sideTags.put(tag + "-" + part.member().name(), part.manifest());
        }
        OciManifest release = push(publication, publication.release());
        sideTags.put(tag + ".release", release);
        OciManifest index = publication.index();
        repository.tag(index.digest().value(), index);
        records.attach(index, "stack-record.json", publication.record());
        sideTags.keySet().removeIf(name -> !name.matches(TAG));
        sideTags.forEach(repository::tag);
        PinnedReference pinned = repository.tag(tag, index);

        Certification certification = publication.certification();
        Stream<String> variants = assembly.manifest().spec().components().stream()
                .filter(entry -> !entry.variants().isEmpty())
                .map(entry -> "The variants of " + entry.name()
                        + " are not published. To use them, place the stack by its path.");
        return new Published(
                certification.name(),
                pinned.uri(),
                pinned.digest(),
                tag,
                new PinnedReference(repository.name(), release.digest()).uri(),
                certification.compositionDigest(),
                certification.components(),
                Stream.concat(certification.findings().map(Finding::message), variants)
                        .toList());
    }

    public Released release(Assembly assembly, boolean wired) {
        Publication publication = new Publication(assembly);
        requireNoSecret(assembly.composition().applied().items().stream().map(ClusterObject::object));
        Publication.Release release =
                wired ? Publication.Release.of(assembly.composition(), true) : publication.release();
        PinnedReference pinned = repository.tag(tag, push(publication, release));
        DestinationlessRender sandbox = release.sandbox();
        return new Released(
                sandbox.name(),
                pinned.uri(),
                pinned.digest(),
                tag,
                publication.index().digest(),
                sandbox.objectCount(),
                sandbox.hubObjects());
    }

    private OciManifest push(Publication publication, Publication.Release release) {
        release.bundle().pushTo(repository);
        records.attach(
                release.bundle().manifest(),
                RECEIPT,
                publication.receiptOf(release).bytes());
        return release.bundle().manifest();
    }

    private void requireNoSecret(Stream<KubernetesObject> objects) {
        if (allowSecrets) {
            return;
        }
        Faults faults = new Faults();
        objects.filter(KubernetesObject::isSecret)
                .forEach(
                        secret -> faults.add(
                                secret.fault(
                                        secret.identity()
                                                + " would be readable by all who can pull from the repository. Leave it out, or add allowSecrets=true if that is meant.")));
        faults.throwIfAny();
    }
}
