/** What all documents share: names, addresses, identities and references. */
@NullMarked
package io.stackgate.model.resource;

import org.jspecify.annotations.NullMarked;
