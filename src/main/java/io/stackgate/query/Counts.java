package io.stackgate.query;

/**
 * What an environment holds, and how many of its Units are in each state.
 *
 * @param failed those whose last attempt failed, whatever their state
 * @param drifted those in which drift was last found, whatever their state
 */
public record Counts(
        int stackTemplates,
        int stacks,
        int units,
        int waiting,
        int ready,
        int materialized,
        int clean,
        int failed,
        int drifted) {}
