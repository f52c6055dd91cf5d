package io.stackgate.outside.git;

/** Someone else moved a branch first. Nothing is wrong with the request: it has to be worked out again. */
public final class LostRace extends Exception {
    private static final long serialVersionUID = 1L;

    public LostRace() {
        super(null, null, false, false);
    }
}
