/** Clients for AWS that know only what they are handed, and the login to its container registry. */
@NullMarked
package io.stackgate.outside.aws;

import org.jspecify.annotations.NullMarked;
