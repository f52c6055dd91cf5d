package io.stackgate.model.composition;

import static java.util.stream.Collectors.groupingBy;

import io.stackgate.base.document.Digest;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.manifest.Manifests;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A stack rendered without any destination.
 *
 * @param objectCount of the objects in {@code yaml}
 * @param hubObjects what is held on the hub plane, and so is left out
 */
public record DestinationlessRender(
        String name, int objectCount, List<Summary> components, List<String> hubObjects, String yaml) {

    /** One component, without its content. */
    public record Summary(
            String name,
            @Nullable DeliveryPhase plane,
            @Nullable Integer order,
            StackMember.Form form,
            String source,
            Digest digest,
            int objects) {

        public static List<Summary> of(Composition composition) {
            return composition.members().stream()
                    .map(member -> new Summary(
                            member.name(),
                            member.plane(),
                            member.order(),
                            member.form(),
                            member.source(),
                            member.digest(),
                            member.objects().size()))
                    .toList();
        }
    }

    /** With {@code wired}, the profile's values are written into their places. Without, placeholders stay. */
    public static DestinationlessRender of(Composition composition, boolean wired) {
        Map<List<String>, List<ResolvedBinding>> wires = composition.wiring().wires().stream()
                .filter(wire -> wired)
                .collect(groupingBy(ResolvedBinding::target));
        List<JsonNode> objects = composition.applied().items().stream()
                .map(item -> {
                    KubernetesObject object = item.object();
                    for (ResolvedBinding wire : wires.getOrDefault(item.target(), List.of())) {
                        object = wire.place().write(object, wire.value());
                    }
                    return object.content();
                })
                .toList();
        List<String> held = composition.members().stream()
                .filter(member -> !member.isApplied())
                .flatMap(member -> member.objects().stream())
                .map(object -> object.identity().toString())
                .toList();
        return new DestinationlessRender(
                composition.name(), objects.size(), Summary.of(composition), held, Manifests.write(objects));
    }
}
