package io.stackgate.server.http;

import io.stackgate.outside.git.remote.Mirror;
import io.stackgate.project.Project;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Where to clone a project from: its remote or, if it is hosted, this service as the current request has reached it. */
public final class CloneUrl {
    private CloneUrl() {}

    public static String of(Project project) {
        return project.authority() instanceof Mirror mirror
                ? mirror.url().toString()
                : ServletUriComponentsBuilder.fromCurrentContextPath()
                        .path("/git/{name}.git")
                        .build(project.name())
                        .toString();
    }
}
