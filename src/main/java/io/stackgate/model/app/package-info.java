/** Apps and their Releases: the documents, and the StackTemplate and Stack that an App is in each environment. */
@NullMarked
package io.stackgate.model.app;

import org.jspecify.annotations.NullMarked;
