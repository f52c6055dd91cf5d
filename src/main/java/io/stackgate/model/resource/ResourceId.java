package io.stackgate.model.resource;

import static java.util.Comparator.comparing;

import java.util.Comparator;
import java.util.Optional;

/** One resource of an environment. */
public record ResourceId(Family family, String name) implements Comparable<ResourceId> {
    private static final Comparator<ResourceId> ORDER =
            comparing(ResourceId::family).thenComparing(ResourceId::name);

    public static ResourceId stack(String name) {
        return new ResourceId(Family.STACK, name);
    }

    public static ResourceId template(String name) {
        return new ResourceId(Family.STACK_TEMPLATE, name);
    }

    /** The resource whose document has this path. */
    public static Optional<ResourceId> at(Plane plane, String path) {
        for (Family family : Family.values()) {
            Optional<ResourceId> found = family.plane() == plane ? family.at(path) : Optional.empty();
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    /** Reads what {@link #selector} writes. */
    public static Optional<ResourceId> parse(String selector) {
        String[] parts = selector.split("/", 2);
        return parts.length < 2
                ? Optional.empty()
                : Family.select(parts[0]).map(family -> new ResourceId(family, parts[1]));
    }

    /** Such as {@code units/shop/web}, which is also its route below its environment. */
    public String selector() {
        return family.plural() + "/" + name;
    }

    public String stem() {
        return family.stem(name);
    }

    /** For a Unit or a Receipt its address, and for an Artifact its producer's. */
    public Address address() {
        return new Address(family == Family.ARTIFACT ? name.substring(0, Math.max(0, name.lastIndexOf('/'))) : name);
    }

    /** The resource that is applied, partitioned and deleted on this one's behalf: the Stack, for a Stack's Unit. */
    public ResourceId root() {
        if (family == Family.UNIT || family.plane() == Plane.OBSERVED) {
            return address().stack().map(ResourceId::stack).orElse(address().id());
        }
        return this;
    }

    @Override
    public int compareTo(ResourceId other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return family.title() + " " + name;
    }
}
