/** How desired state is delivered and comes back as evidence: Runs, leases, Receipts and teardowns. */
@NullMarked
package io.stackgate.workflow.run;

import org.jspecify.annotations.NullMarked;
