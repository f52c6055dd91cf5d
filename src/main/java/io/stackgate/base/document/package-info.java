/**
 * YAML and JSON in and out: reading with positions and limits, writing the exact bytes that gitopsctr would, the
 * canonical form, and digests.
 */
@NullMarked
package io.stackgate.base.document;

import org.jspecify.annotations.NullMarked;
