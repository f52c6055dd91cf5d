package io.stackgate.server.hosts;

import io.stackgate.project.Project;
import java.util.Optional;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** Addresses of pages for people who come from elsewhere. There are none without stackgate.public-url. */
@Component
record PublicLinks(@Value("${stackgate.public-url:}") String root) {
    Optional<String> to(Project project, String page) {
        return Optional.of(root)
                .filter(url -> !url.isBlank())
                .map(url -> url.replaceFirst("/+$", "") + "/projects/" + project.name() + "/" + page);
    }
}
