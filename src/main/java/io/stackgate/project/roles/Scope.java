package io.stackgate.project.roles;

import org.jspecify.annotations.Nullable;

/** The part of a project that a role is needed for. What is null is not narrowed down. */
public record Scope(
        String project,
        @Nullable String environment,
        @Nullable String partition) {
    public static Scope of(String project) {
        return new Scope(project, null, null);
    }

    public static Scope of(String project, String environment) {
        return new Scope(project, environment, null);
    }

    public Scope inPartition(@Nullable String name) {
        return new Scope(project, environment, name);
    }
}
