package io.stackgate.project;

import io.stackgate.outside.git.Refs;

/**
 * This instance has moved a project's branches, durably. Listeners are called on the writing thread while the writers
 * wait for their replies, so they must hand any real work to a thread of their own.
 */
public record BranchesMoved(Project project, Refs before, Refs after) {}
