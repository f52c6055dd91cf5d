/** Questions about the past: history, diffs and lineage. */
@NullMarked
package io.stackgate.query.history;

import org.jspecify.annotations.NullMarked;
