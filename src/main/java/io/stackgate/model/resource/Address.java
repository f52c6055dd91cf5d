package io.stackgate.model.resource;

import com.fasterxml.jackson.annotation.JsonValue;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.tree.RelativePath;
import java.util.Optional;
import java.util.regex.Pattern;

/** How a Unit is named within its environment: {@code stack/unit}, or just {@code unit} for a direct one. */
@Matches(regex = Address.FORM, description = "a Unit's name, or stack/unit")
public record Address(@JsonValue String value) implements Comparable<Address> {
    static final String FORM = "[a-z0-9][a-z0-9-]*(?:/[a-z0-9][a-z0-9-]*)?";
    private static final Pattern VALID = Pattern.compile(FORM);

    public static Address of(String stack, String unit) {
        return new Address(stack + "/" + unit);
    }

    public static Optional<Address> parse(String text) {
        return VALID.matcher(text).matches() ? Optional.of(new Address(text)) : Optional.empty();
    }

    public Optional<String> stack() {
        int slash = value.indexOf('/');
        return slash < 0 ? Optional.empty() : Optional.of(value.substring(0, slash));
    }

    public String localName() {
        return RelativePath.lastSegment(value);
    }

    public ResourceId id() {
        return new ResourceId(Family.UNIT, value);
    }

    @Override
    public int compareTo(Address other) {
        return value.compareTo(other.value);
    }

    @Override
    public String toString() {
        return value;
    }
}
