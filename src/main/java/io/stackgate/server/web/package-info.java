/** The dashboard: server-rendered pages over the same services as the API. Scripts only add to pages that work without them. */
@NullMarked
package io.stackgate.server.web;

import org.jspecify.annotations.NullMarked;
