package io.stackgate.model.resource;

/** The metadata of a document that has nothing but a name. */
public record NameOnlyMetadata(@Name String name) {}
