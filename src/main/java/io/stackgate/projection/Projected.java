package io.stackgate.projection;

import io.stackgate.resource.DesiredState;
import java.util.List;

/** Desired state as an operation would leave it, and what its caller should know. */
public record Projected(DesiredState state, List<String> warnings) {}
