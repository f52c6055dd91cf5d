package io.stackgate.model.composition.certify;

import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.Finding;
import java.util.List;

/** One question about a composition. A finding that fails refuses it; one that warns never does. */
interface Check {

    /** Part of the API. */
    String id();

    List<Finding> findings(Composition composition);

    /** What was looked at, in one line. */
    String summary(Composition composition);
}
