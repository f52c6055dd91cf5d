package io.stackgate.model.observed;

import io.stackgate.base.binding.Tag;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Stored;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a Unit that a driver has begun to deliver or to remove since its last Receipt. Each is recorded before
 * its effect starts, and the next success removes them all.
 *
 * @param receiptBlob the Receipt that there was then. One that has come since, by whatever way, is the later word
 * @param versions oldest first
 * @param done the steps of the last version that are not to be repeated
 * @param halt why nothing more may be tried until an admin has acted
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "UnitAttempts")
public record AttemptedVersions(
        @Nullable Oid receiptBlob,
        List<Version> versions,
        List<String> done,
        @Nullable String halt) {
    public static final AttemptedVersions NONE = new AttemptedVersions(null, List.of(), List.of(), null);
    public static final String FOLDER = "attempts/";

    /** A Unit's document, and a desired commit that holds it. */
    public record Version(Oid unitBlob, Revision revision) {}

    public static String path(Address unit) {
        return FOLDER + UnitOutcomeRecord.path(unit);
    }

    /** Another try of the last version adds nothing. */
    public AttemptedVersions with(Version next, @Nullable Oid receipt) {
        if (!versions.isEmpty()
                && versions.get(versions.size() - 1).unitBlob.equals(next.unitBlob)
                && Objects.equals(receipt, receiptBlob)) {
            return this;
        }
        Stream<Version> others = versions.stream().filter(version -> !version.unitBlob.equals(next.unitBlob));
        return new AttemptedVersions(
                receipt, Stream.concat(others, Stream.of(next)).toList(), List.of(), halt);
    }

    public AttemptedVersions having(String step) {
        return new AttemptedVersions(
                receiptBlob,
                versions,
                Stream.concat(done.stream(), Stream.of(step)).toList(),
                halt);
    }

    public AttemptedVersions halted(@Nullable String why) {
        return new AttemptedVersions(receiptBlob, versions, done, why);
    }

    /** Whether an earlier try of this very version has finished the step. */
    public boolean haveDone(String step, Oid unitBlob) {
        return done.contains(step)
                && !versions.isEmpty()
                && versions.get(versions.size() - 1).unitBlob.equals(unitBlob);
    }

    /** What is left once a version is delivered: those that another instance has begun meanwhile, now as of the new Receipt. */
    public AttemptedVersions since(AttemptedVersions known, Oid delivered, @Nullable Oid receipt) {
        List<Version> left = versions.stream()
                .filter(version -> !version.unitBlob.equals(delivered) && !known.versions.contains(version))
                .toList();
        return new AttemptedVersions(receipt, left, List.of(), halt);
    }

    public boolean include(Oid unitBlob) {
        return versions.stream().anyMatch(version -> version.unitBlob.equals(unitBlob));
    }

    /** Whether other bytes than the Receipt's were attempted after it, so that it no longer says what is running. */
    public boolean outdate(Stored<Receipt> receipt) {
        Oid delivered = receipt.value().spec().desired().unitBlob();
        return receipt.blob().equals(receiptBlob)
                && versions.stream().anyMatch(version -> !version.unitBlob.equals(delivered));
    }
}
