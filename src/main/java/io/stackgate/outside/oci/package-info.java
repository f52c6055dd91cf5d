/** OCI registries and chart repositories: which ones a project may reach, and pushing to and pulling from them. */
@NullMarked
package io.stackgate.outside.oci;

import org.jspecify.annotations.NullMarked;
