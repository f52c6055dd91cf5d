/**
 * The model: typed documents, addresses, the table of families, the desired and observed views of a tree, and the
 * rules that a desired tree must keep.
 */
@NullMarked
package io.stackgate.resource;

import org.jspecify.annotations.NullMarked;
