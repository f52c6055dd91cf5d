package io.stackgate.inspect;

/** What an environment holds, and how many of its Units are in each state. */
public record Counts(int stackTemplates, int stacks, int units, int waiting, int ready, int materialized, int clean) {}
