package io.stackgate.model.state;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;

/** A question that the index of a branch answers. */
public record IndexQuery(By by, String value) {

    /** What is selected by. */
    public enum By {
        FAMILY,
        PARTITION,
        TEMPLATE,
        REVISION,
        PRODUCER,
        TRAIT
    }

    /** The Stacks that read any evidence. */
    public static final IndexQuery CONSUMERS = new IndexQuery(By.TRAIT, "consumer");

    /** Everything that is marked for deletion. */
    public static final IndexQuery DELETING = new IndexQuery(By.TRAIT, "deleting");

    public static IndexQuery family(Family family) {
        return new IndexQuery(By.FAMILY, family.singular());
    }

    /** The roots of a partition. */
    public static IndexQuery partition(String name) {
        return new IndexQuery(By.PARTITION, name);
    }

    /** The Stacks of a template. */
    public static IndexQuery stacksOf(String template) {
        return new IndexQuery(By.TEMPLATE, template);
    }

    /** Everything that needs a source commit. */
    public static IndexQuery needing(Revision revision) {
        return new IndexQuery(By.REVISION, revision.hex());
    }

    /** The Stacks and Units that read a Unit's evidence. */
    public static IndexQuery consumersOf(Address producer) {
        return new IndexQuery(By.PRODUCER, producer.value());
    }
}
