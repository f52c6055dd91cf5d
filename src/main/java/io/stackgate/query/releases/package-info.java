/** What runs where, and whether that is in step. */
@NullMarked
package io.stackgate.query.releases;

import org.jspecify.annotations.NullMarked;
