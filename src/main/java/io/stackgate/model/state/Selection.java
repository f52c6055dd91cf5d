package io.stackgate.model.state;

import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;

/** A question that the index of a branch answers. */
public record Selection(By by, String value) {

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
    public static final Selection CONSUMERS = new Selection(By.TRAIT, "consumer");

    /** Everything that is marked for deletion. */
    public static final Selection DELETING = new Selection(By.TRAIT, "deleting");

    public static Selection family(Family family) {
        return new Selection(By.FAMILY, family.singular());
    }

    /** The roots of a partition. */
    public static Selection partition(String name) {
        return new Selection(By.PARTITION, name);
    }

    /** The Stacks of a template. */
    public static Selection stacksOf(String template) {
        return new Selection(By.TEMPLATE, template);
    }

    /** Everything that needs a source commit. */
    public static Selection needing(Revision revision) {
        return new Selection(By.REVISION, revision.hex());
    }

    /** The Stacks and Units that read a Unit's evidence. */
    public static Selection consumersOf(Address producer) {
        return new Selection(By.PRODUCER, producer.value());
    }
}
