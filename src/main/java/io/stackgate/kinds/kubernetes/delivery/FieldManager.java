package io.stackgate.kinds.kubernetes.delivery;

import io.stackgate.base.document.Digest;
import io.stackgate.model.resource.Address;
import java.util.List;

/** The name under which a Unit owns fields. It is gitopsctr's, so that either can go on where the other stopped. */
record FieldManager(String name) {
    private static final String PREFIX = "gitopsctr-";
    private static final int LONGEST = 128;
    private static final int HASH_DIGITS = 16;

    static FieldManager of(String environment, Address unit) {
        String name = PREFIX + environment + "-" + unit;
        return new FieldManager(
                name.length() <= LONGEST
                        ? name
                        : name.substring(0, LONGEST - HASH_DIGITS - 1) + "-"
                                + Digest.of(name).hex().substring(0, HASH_DIGITS));
    }

    String option() {
        return "--field-manager=" + name;
    }

    boolean applied(ApiObject live) {
        return live.appliers().contains(name);
    }

    /** The managers of other Units that apply the same object. */
    List<String> otherUnits(ApiObject live) {
        return live.appliers().stream()
                .filter(other -> other.startsWith(PREFIX) && !other.equals(name))
                .toList();
    }
}
