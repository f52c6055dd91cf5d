/** What the default branch declares, and the record of stops and holds. */
@NullMarked
package io.stackgate.project.controls;

import org.jspecify.annotations.NullMarked;
