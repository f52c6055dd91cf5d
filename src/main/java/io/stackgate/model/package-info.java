/** The pure model: resources, projection, diffs and compositions. It knows no Spring, JGit, clock, network or process. */
@NullMarked
package io.stackgate.model;

import org.jspecify.annotations.NullMarked;
