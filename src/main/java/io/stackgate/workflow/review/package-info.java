/**
 * Changes: in a gated environment every write waits as a candidate, with a signed record in Git, until its Policy
 * is met. What lands is what was reviewed.
 */
@NullMarked
package io.stackgate.workflow.review;

import org.jspecify.annotations.NullMarked;
