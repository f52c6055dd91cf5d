/** The signed records of Apps: their Releases, what each environment has had of them, and so where a Release is proven. */
@NullMarked
package io.stackgate.workflow.write.releases;

import org.jspecify.annotations.NullMarked;
