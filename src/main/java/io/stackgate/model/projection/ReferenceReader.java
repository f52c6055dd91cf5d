package io.stackgate.model.projection;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.WrittenSizeLimit;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.observed.Evidence;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.ArtifactKind;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.ArtifactImport;
import io.stackgate.model.state.DesiredState;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Replaces the references in one Unit's spec by their values, and notes the fingerprint of each. */
final class ReferenceReader {
    private final ProjectionScope scope;
    private final UnitTask task;
    private final Function<Address, Optional<Stored<Unit>>> producers;
    private final Map<String, String> promotions = new LinkedHashMap<>();
    private final Map<String, String> receipts = new LinkedHashMap<>();
    private final Map<String, String> artifacts = new LinkedHashMap<>();
    private final Map<String, String> importedArtifacts = new LinkedHashMap<>();
    private final Map<String, ArtifactImport.Lineage> lineage = new LinkedHashMap<>();
    private final Faults faults = new Faults();
    private @Nullable String waitsFor;

    /** Either a value or the reason why there is none yet. */
    private record Reading(JsonNode value, @Nullable String unavailable) {
        static Reading of(JsonNode value) {
            return new Reading(value, null);
        }

        /** Reasons are stored, so they are spelt as gitopsctr spells them: else each tool would rewrite the other's. */
        static Reading notYet(String reason) {
            return new Reading(NullNode.getInstance(), reason);
        }
    }

    /** The producers are the Units as this operation leaves them; one that waits or is being deleted is absent. */
    ReferenceReader(ProjectionScope scope, UnitTask task, Function<Address, Optional<Stored<Unit>>> producers) {
        this.scope = scope;
        this.task = task;
        this.producers = producers;
    }

    /** Reads every reference, also after one that has to wait, so that a broken one is never hidden behind it. */
    JsonNode resolve() {
        JsonNode resolved = resolve(task.spec(), "");
        faults.throwIfAny();
        return WrittenSizeLimit.check(resolved);
    }

    Optional<String> waitsFor() {
        return Optional.ofNullable(waitsFor);
    }

    @Nullable
    ResolvedInputs inputs() {
        if (Stream.of(promotions, receipts, artifacts, importedArtifacts).allMatch(Map::isEmpty)) {
            return null;
        }
        return new ResolvedInputs(
                orNull(promotions), orNull(receipts), orNull(artifacts), orNull(importedArtifacts), orNull(lineage));
    }

    private JsonNode resolve(JsonNode node, String pointer) {
        Optional<Reference> reference = Reference.at(node);
        if (reference.isEmpty()) {
            return !holdsReference(node)
                    ? node
                    : Nodes.map(node, (key, member) -> resolve(member, Nodes.pointer(pointer, key)));
        }
        Reading reading = faults.attempt(
                        () -> read(reference.get(), pointer, task.origin().below(pointer)))
                .orElse(Reading.of(node));
        if (reading.unavailable == null) {
            return reading.value;
        }
        Optional<JsonNode> fallback = scope.dry() ? Reference.fallbackAt(node) : Optional.empty();
        if (fallback.isPresent()) {
            return resolve(fallback.get(), pointer);
        }
        waitsFor = requireNonNullElse(waitsFor, reading.unavailable);
        return node;
    }

    /** Spares the rest of a spec the pointers, each of which repeats all keys above it. */
    private static boolean holdsReference(JsonNode node) {
        for (JsonNode member : node) {
            if (Reference.is(member) || holdsReference(member)) {
                return true;
            }
        }
        return false;
    }

    private Reading read(Reference reference, String pointer, Origin origin) {
        if (reference instanceof Reference.FromEnvironment environment) {
            return select(task.context().environmentValues(), environment.pointer(), "the Environment", origin);
        } else if (reference instanceof Reference.FromReceipt receipt) {
            return receipt(receipt, origin);
        } else if (reference instanceof Reference.FromArtifact artifact) {
            return artifact(artifact, origin);
        }
        return promotion((Reference.FromPromotion) reference, pointer, origin);
    }

    private Reading receipt(Reference.FromReceipt reference, Origin origin) {
        Address address = task.scoped(reference.unit());
        Optional<Evidence.Current> evidence = producers.apply(address).flatMap(this::currentEvidence);
        if (evidence.isEmpty()) {
            return noReceipt(address);
        }
        receipts.put(address.value(), evidence.get().receipt().blob().hex());
        return select(evidence.get().result(), reference.pointer(), "the result of " + address.id(), origin);
    }

    private Reading artifact(Reference.FromArtifact reference, Origin origin) {
        ArtifactKind kind = ArtifactKind.of(reference.apiVersion(), reference.kind())
                .orElseThrow(() -> origin.refuse(
                        "",
                        "There is no such kind of artifact. Use apiVersion " + ApiGroups.ARTIFACT + " and one of: "
                                + Wording.list(Arrays.stream(ArtifactKind.values())
                                        .map(ArtifactKind::kind)
                                        .toList()) + "."));
        Address address = task.scoped(reference.unit());
        Stack stack = task.stack();
        Optional<ArtifactImport> imported = stack == null ? Optional.empty() : stack.importFor(reference);
        Optional<Promotion> promotion =
                imported.flatMap(unused -> task.context().promotion());
        if (stack != null && imported.isPresent() && promotion.isPresent()) {
            return imported(
                    reference,
                    scope.sourceOf(promotion.get())
                            .lineage(imported.get(), stack.metadata().uid(), origin),
                    origin);
        }
        Optional<Stored<Unit>> producer = imported.isPresent() ? Optional.empty() : producers.apply(address);
        if (producer.isEmpty()) {
            return imported.isEmpty() && scope.observed().tree().isEmpty()
                    ? noReceipt(address)
                    : Reading.notYet("artifact producer is not selected: " + address);
        }
        if (producer.get().value().kind().artifacts().get(reference.name()) != kind) {
            throw origin.refuse(
                    "",
                    "%s produces no %s named '%s'. %s"
                            .formatted(
                                    address.id(),
                                    kind.kind(),
                                    reference.name(),
                                    Wording.choices(
                                            reference.name(),
                                            producer.get()
                                                    .value()
                                                    .kind()
                                                    .artifacts()
                                                    .keySet())));
        }
        Optional<Evidence.Current> evidence = currentEvidence(producer.get());
        if (evidence.isEmpty()) {
            return noReceipt(address);
        }
        String key = address + "/" + reference.name();
        artifacts.put(key, evidence.get().digestOf(reference.name()).value());
        return select(
                Binder.write(requireNonNull(evidence.get().artifacts().get(reference.name()))),
                reference.pointer(),
                "the artifact " + key,
                origin);
    }

    private Reading imported(Reference.FromArtifact reference, ArtifactImport.Lineage found, Origin origin) {
        String key = reference.unit() + "/" + reference.name();
        if (!found.kind().equals(reference.kind())) {
            throw origin.refuse(
                    "",
                    "The imported artifact %s is of kind %s, not %s.".formatted(key, found.kind(), reference.kind()));
        }
        importedArtifacts.put(key, found.artifactDigest().value());
        lineage.put(key, found);
        return select(found.artifactDocument(), reference.pointer(), "the imported artifact " + key, origin);
    }

    private Reading promotion(Reference.FromPromotion reference, String here, Origin origin) {
        Address address = reference.unit() == null ? task.address() : task.scoped(reference.unit());
        Optional<PromotionSource> source = task.context().promotion().map(scope::sourceOf);
        if (source.isEmpty()) {
            return Reading.notYet("promotion context does not exist for source unit '" + address + "'");
        }
        DesiredState desired = source.get().desired();
        Stored<Unit> unit = desired.unit(address)
                .or(() -> task.address().stack().flatMap(stack -> desired.unit(Address.of(stack, address.value()))))
                .filter(found -> !found.value().isDeleting())
                .orElseThrow(() -> origin.refuse(
                        "",
                        "There is no Unit '%s' in %s. Name a Unit of the source environment."
                                .formatted(address, source.get())));
        if (reference.pointer() == null && !unit.value().kind().equals(task.kind())) {
            throw origin.refuse(
                    "",
                    "In %s, %s is of kind %s. To read another kind, give fromPromotion a pointer."
                            .formatted(
                                    source.get(),
                                    address.id(),
                                    unit.value().kind().name()));
        }
        String pointer = requireNonNullElse(reference.pointer(), here);
        promotions.put(unit.value().address() + "#" + pointer, unit.blob().hex());
        return select(
                Binder.write(unit.value().spec()),
                pointer,
                "the spec of " + address.id() + " in " + source.get(),
                origin);
    }

    private Optional<Evidence.Current> currentEvidence(Stored<Unit> producer) {
        return scope.observed().evidence(producer) instanceof Evidence.Current current
                ? Optional.of(current)
                : Optional.empty();
    }

    private Reading noReceipt(Address producer) {
        return Reading.notYet(
                (scope.observed().tree().isEmpty() ? "receipt does not exist: " : "receipt is stale: ") + producer);
    }

    private static Reading select(JsonNode document, String pointer, String what, Origin origin) {
        JsonNode value = document.at(pointer);
        if (value.isMissingNode()) {
            throw origin.refuse(
                    "",
                    "The pointer %s finds nothing in %s. Correct the pointer.".formatted(Wording.quote(pointer), what));
        }
        if (Reference.BY_KEY.keySet().stream().anyMatch(key -> value.findValue(key) != null)) {
            throw origin.refuse(
                    "",
                    "The value at %s in %s looks like a reference itself, which a resolved spec cannot hold. Point at something inside it."
                            .formatted(Wording.quote(pointer), what));
        }
        return Reading.of(value);
    }

    private static <V> @Nullable Map<String, V> orNull(Map<String, V> map) {
        return map.isEmpty() ? null : map;
    }
}
