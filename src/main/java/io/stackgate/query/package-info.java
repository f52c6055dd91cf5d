/** Read models: lists, states, history and lineage, all derived from Git when they are asked for. */
@NullMarked
package io.stackgate.query;

import org.jspecify.annotations.NullMarked;
