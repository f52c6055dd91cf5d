/** The Terraform kind: infrastructure from a Terraform or OpenTofu module. */
@NullMarked
package io.stackgate.kinds.terraform;

import org.jspecify.annotations.NullMarked;
