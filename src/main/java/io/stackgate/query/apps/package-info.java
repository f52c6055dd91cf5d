/** What each App runs where, what is ready to move, and the history of its Releases. */
@NullMarked
package io.stackgate.query.apps;

import org.jspecify.annotations.NullMarked;
