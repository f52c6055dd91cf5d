package io.stackgate.workflow.run;

import io.stackgate.project.Project;

/**
 * The event that a Run of this instance has ended. It is fired on the Run's thread.
 *
 * @param automatic whether the service started it by itself
 */
public record RunEnded(Project project, Run run, boolean automatic) {}
