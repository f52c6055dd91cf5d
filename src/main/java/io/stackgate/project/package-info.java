/**
 * Configured projects: their repositories, the Environments and Policies that their default branch declares, and
 * who may do what in them.
 */
@NullMarked
package io.stackgate.project;

import org.jspecify.annotations.NullMarked;
