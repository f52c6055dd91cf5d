/**
 * Repositories, mirrored or hosted: reading commits as trees, writing them, and moving branches by compare-and-
 * swap. The only user of JGit.
 */
@NullMarked
package io.stackgate.outside.git;

import org.jspecify.annotations.NullMarked;
