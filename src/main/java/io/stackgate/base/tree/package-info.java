/**
 * Immutable trees of files in Git's own encoding, as plain values: looking up, editing, comparing and matching cost
 * what they touch, not what the tree holds.
 */
@NullMarked
package io.stackgate.base.tree;

import org.jspecify.annotations.NullMarked;
