/**
 * The eight-check verdict that is committed beside a stack, and the gate that holds the stack to it. The wording of its
 * findings is ConfigHub's, and part of the format: a committed verdict is matched by it.
 */
@NullMarked
package io.stackgate.model.composition.verdict;

import org.jspecify.annotations.NullMarked;
