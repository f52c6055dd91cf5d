/** The APIs of Git hosts, one class each. */
@NullMarked
package io.stackgate.outside.hosts;

import org.jspecify.annotations.NullMarked;
