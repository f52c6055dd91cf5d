package io.stackgate.model.composition;

import io.stackgate.model.manifest.KubernetesObject;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds the parts of the pod that an object runs, as pointers into it. */
public final class Pods {
    private Pods() {}

    public static String spec(KubernetesObject object) {
        return switch (object.kind()) {
            case "Pod" -> "/spec";
            case "CronJob" -> "/spec/jobTemplate/spec/template/spec";
            default -> "/spec/template/spec";
        };
    }

    public static Stream<String> containers(KubernetesObject object) {
        return Stream.of("/initContainers", "/containers").flatMap(list -> each(object, spec(object) + list));
    }

    /** The items of a list, of which there are none if it is missing or no list. */
    public static Stream<String> each(KubernetesObject object, String list) {
        JsonNode items = object.content().at(list);
        return IntStream.range(0, items.isArray() ? items.size() : 0).mapToObj(i -> list + "/" + i);
    }
}
