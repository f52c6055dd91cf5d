package io.stackgate.composition.certify;

import io.stackgate.composition.Composition;
import io.stackgate.composition.Finding;
import java.util.List;

/** One question about a composition. A finding that fails refuses it; one that warns never does. */
interface Check {

    /** Part of the API. */
    String id();

    List<Finding> findings(Composition composition);

    /** What was looked at, in one line. */
    String summary(Composition composition);
}
