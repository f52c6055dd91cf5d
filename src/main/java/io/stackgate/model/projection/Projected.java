package io.stackgate.model.projection;

import io.stackgate.model.state.DesiredState;
import java.util.List;

/** Desired state as an operation would leave it, and what its caller should know. */
public record Projected(DesiredState state, List<String> warnings) {}
