/** Who is asking, and what they may do. */
@NullMarked
package io.stackgate.project.roles;

import org.jspecify.annotations.NullMarked;
