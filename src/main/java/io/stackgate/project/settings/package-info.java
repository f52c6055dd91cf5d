/** The operator's settings, and the data directory. */
@NullMarked
package io.stackgate.project.settings;

import org.jspecify.annotations.NullMarked;
