package io.stackgate.outside.git;

/** Hears of every move of a repository's branches, in order, and before a read can see it. */
@FunctionalInterface
public interface RefObserver {
    /** Who has moved the branches. */
    enum Mover {
        /** Anyone, while this instance was not running. It is heard once, and first. */
        BEFORE_THE_START,
        THIS_INSTANCE,
        OTHERS
    }

    void moved(Refs before, Refs after, Mover mover);
}
