package io.stackgate.workflow.write;

import java.util.List;

/**
 * A dry run, and what the rules would say if the same write were made now.
 *
 * @param reviewed whether it would become a Change
 * @param objections what that Change would wait for, or what would refuse a direct write
 */
public record Forecast(WriteResult dryRun, boolean reviewed, List<Objection> objections) {}
