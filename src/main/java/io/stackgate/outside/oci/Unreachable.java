package io.stackgate.outside.oci;

import io.stackgate.base.problem.Problem;

/** The members of the failure when a registry has given no answer at all. */
public record Unreachable(String registry) implements Problem.Members {}
