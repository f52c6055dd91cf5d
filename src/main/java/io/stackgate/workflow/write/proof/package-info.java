/** What a promotion's source has proven. */
@NullMarked
package io.stackgate.workflow.write.proof;

import org.jspecify.annotations.NullMarked;
