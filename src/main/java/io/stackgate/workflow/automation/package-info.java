/**
 * What the service does without being asked, and the button that stops it: following up on others' pushes, auto-
 * promotion, converging, and the upkeep of repositories.
 */
@NullMarked
package io.stackgate.workflow.automation;

import org.jspecify.annotations.NullMarked;
