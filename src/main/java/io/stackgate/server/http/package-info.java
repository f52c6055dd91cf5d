/**
 * What the API and the pages share about HTTP: request ids, each project's share of the threads, and the meaning of
 * the framework's failures.
 */
@NullMarked
package io.stackgate.server.http;

import org.jspecify.annotations.NullMarked;
