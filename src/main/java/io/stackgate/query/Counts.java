package io.stackgate.query;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.Map;

/**
 * What an environment holds, and how many of its Units are in each state.
 *
 * @param failed those whose last attempt failed, whatever their state
 * @param drifted those in which drift was last found, whatever their state
 * @param byCondition each Unit just once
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
        int drifted,
        @JsonIgnore Map<UnitCondition, Integer> byCondition) {}
