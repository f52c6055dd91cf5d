/** Tells the operator's webhooks and chat channels of Changes, failed Runs and drift, and never holds up a write. */
@NullMarked
package io.stackgate.server.notification;

import org.jspecify.annotations.NullMarked;
