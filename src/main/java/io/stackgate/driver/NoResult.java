package io.stackgate.driver;

/** The result of a driver whose artifacts say everything. */
public record NoResult() {}
