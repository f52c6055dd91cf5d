/** The ViteOciBundle kind: a web front end, built with Vite and published to a registry. */
@NullMarked
package io.stackgate.kinds.vite;

import org.jspecify.annotations.NullMarked;
