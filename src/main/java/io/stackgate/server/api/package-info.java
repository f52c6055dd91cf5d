/** The HTTP API and Git's smart HTTP protocol: thin translations of requests into calls of the services. */
@NullMarked
package io.stackgate.server.api;

import org.jspecify.annotations.NullMarked;
