/** What the service does without being asked: following up on what others have pushed. */
@NullMarked
package io.stackgate.automation;

import org.jspecify.annotations.NullMarked;
