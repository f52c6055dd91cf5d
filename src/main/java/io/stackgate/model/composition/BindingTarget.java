package io.stackgate.model.composition;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.OmitNulls;
import io.stackgate.model.manifest.KubernetesObject;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Where a value is written: at a path of one object, or into a variable of one of its containers. */
@OmitNulls
@JsonInclude(JsonInclude.Include.NON_NULL)
public record BindingTarget(
        @Help("Such as apps/v1/Deployment.") @NonBlankText String resourceType,

        @Help("namespace/name, or /name without a namespace.") @NonBlankText
        String resourceName,

        @Help("Keys and list indexes joined by dots. A dot inside a key is written ~1.") @Nullable @NonBlankText
        String path,

        @Nullable @NonBlankText String container,
        @Nullable @NonBlankText String envVar) {

    /** Where Kubernetes takes only strings. */
    private static final Pattern TEXT_ONLY = Pattern.compile(
            "/(data|stringData)/[^/]+|.*/(metadata/(labels|annotations)|matchLabels|nodeSelector|spec/selector)/[^/]+|.*/env/\\d+/value|.*/(args|command)/\\d+");

    public BindingTarget {
        if ((path == null) == (container == null) || (container == null) != (envVar == null)) {
            throw new IllegalArgumentException(
                    "A place has either 'path', or 'container' and 'envVar'. Keep one of the two.");
        }
    }

    public boolean isIn(KubernetesObject object) {
        return resourceType.equals(object.apiVersion() + "/" + object.kind())
                && resourceName.equals(object.namespace() + "/" + object.name());
    }

    /** The pointer to the value, if the object has such a place. */
    public Optional<String> locate(KubernetesObject object) {
        if (path != null) {
            return Optional.of(new BindingPath(path).pointer())
                    .filter(pointer -> object.content().at(pointer).isValueNode());
        }
        return Pods.containers(object)
                .filter(pointer -> isNamed(object, pointer, container))
                .flatMap(pointer -> Pods.each(object, pointer + "/env"))
                .filter(pointer -> isNamed(object, pointer, envVar))
                .reduce((earlier, last) -> last)
                .map(pointer -> pointer + "/value");
    }

    /** The object with the value written in. It must have the place. */
    public KubernetesObject write(KubernetesObject object, JsonNode value) {
        String located = locate(object).orElseThrow();
        JsonNode written = TEXT_ONLY.matcher(located).matches() ? Nodes.string(value.asString()) : value;
        JsonPointer pointer = JsonPointer.compile(located);
        JsonNode copy = object.content().deepCopy();
        if (copy.at(pointer.head()) instanceof ObjectNode parent) {
            parent.set(pointer.last().getMatchingProperty(), written);
            if (path == null) {
                parent.remove("valueFrom");
            }
        } else {
            ((ArrayNode) copy.at(pointer.head())).set(pointer.last().getMatchingIndex(), written);
        }
        return new KubernetesObject(
                object.apiVersion(), object.kind(), object.namespace(), object.name(), copy, object.origin());
    }

    @Override
    public String toString() {
        return resourceType + " " + resourceName + " at "
                + (path != null
                        ? new BindingPath(path).unescaped()
                        : "the variable " + envVar + " of the container " + container);
    }

    private static boolean isNamed(KubernetesObject object, String pointer, @Nullable String name) {
        return Nodes.text(object.content().at(pointer + "/name")).equals(name);
    }
}
