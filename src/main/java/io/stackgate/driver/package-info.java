/** What a Unit kind can do, as small interfaces. All that a driver may reach is handed to it as a value. */
@NullMarked
package io.stackgate.driver;

import org.jspecify.annotations.NullMarked;
