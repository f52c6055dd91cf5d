/**
 * The Unit kinds, one to a subpackage, each with its typed spec and its driver. The rest of the service sees them
 * only as drivers.
 */
@NullMarked
package io.stackgate.kinds;

import org.jspecify.annotations.NullMarked;
