/** What any part needs: faults, typed documents, their text, and immutable trees. */
@NullMarked
package io.stackgate.base;

import org.jspecify.annotations.NullMarked;
