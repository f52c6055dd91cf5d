package io.stackgate.model.desired;

import io.stackgate.base.tree.Revision;

/**
 * The repository and commit in which a template's Units find their files. {@code .} is the project's own repository.
 */
public record SourceContext(String repository, Revision revision) {
    public static final String OWN_REPOSITORY = ".";
}
