/**
 * From authored documents to desired state: acquiring templates, filling in parameters, resolving references
 * against evidence, and deciding which Units are live. Plain functions over values.
 */
@NullMarked
package io.stackgate.model.projection;

import org.jspecify.annotations.NullMarked;
