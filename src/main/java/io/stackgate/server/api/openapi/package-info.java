/** Completes the OpenAPI document. */
@NullMarked
package io.stackgate.server.api.openapi;

import org.jspecify.annotations.NullMarked;
