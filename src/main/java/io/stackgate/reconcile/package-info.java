/** How desired state comes back as evidence: Receipts, and the reprojection that follows them. */
@NullMarked
package io.stackgate.reconcile;

import org.jspecify.annotations.NullMarked;
