/** What the API and the pages share about HTTP: the meaning of the framework's failures. */
@NullMarked
package io.stackgate.http;

import org.jspecify.annotations.NullMarked;
