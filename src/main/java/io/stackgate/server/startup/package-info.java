/** Refuses to start with a wrong setting, and says which it is without showing its value. */
@NullMarked
package io.stackgate.server.startup;

import org.jspecify.annotations.NullMarked;
