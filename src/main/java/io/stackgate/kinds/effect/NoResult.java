package io.stackgate.kinds.effect;

/** The result of a driver whose artifacts say everything. */
public record NoResult() {}
