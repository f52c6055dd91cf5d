/** Read models: lists, states, history and lineage, all derived from Git when they are asked for. */
@NullMarked
package io.stackgate.inspect;

import org.jspecify.annotations.NullMarked;
