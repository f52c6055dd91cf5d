package io.stackgate.model.diff;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Binder;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How one resource changes.
 *
 * @param highlights what matters most, in plain words
 * @param folded whether nothing changes in it but digests and revisions
 */
public record ResourceDiff(
        Family family, String name, Action action, List<String> highlights, boolean folded, List<Part> parts) {

    /** What a part is. */
    public enum Type {
        /** A rendered Kubernetes object. */
        OBJECT,
        /** The resource's stored document. */
        DOCUMENT,
        /** An input file of a Unit that renders nothing. */
        SOURCE;

        @JsonValue
        @Override
        public String toString() {
            return Binder.word(this);
        }
    }

    /** One object, document or file, with its changed fields and as a unified diff. */
    public record Part(Type type, String title, Action action, boolean folded, List<Field> fields, String unified) {}

    /** A changed value, as JSON. A side on which the field does not exist is null. */
    public record Field(
            String path, @Nullable String before, @Nullable String after, boolean noise) {}

    /** Such as "web: image 1.4 to 1.5, replicas 2 to 6; 1 object deleted". */
    public Optional<String> summary() {
        return highlights.isEmpty()
                ? Optional.empty()
                : Optional.of((family == Family.UNIT ? name : new ResourceId(family, name)) + ": "
                        + String.join("; ", highlights));
    }
}
