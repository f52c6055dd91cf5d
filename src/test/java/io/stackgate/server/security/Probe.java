package io.stackgate.server.security;

import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.review.Reviews;
import org.springframework.context.annotation.Profile;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseBody;

/** Pages that show what sign-in hands to a controller, so that its tests do not depend on the dashboard's markup. */
@Controller
@Profile("probe")
class Probe {
    private final Projects projects;
    private final Reviews reviews;

    Probe(Projects projects, Reviews reviews) {
        this.projects = projects;
        this.reviews = reviews;
    }

    /** The second path is open, and so gives a stranger a CSRF token as the login page does. */
    @GetMapping({"/probe/form", "/assets/probe"})
    String form() {
        return "probe";
    }

    @RequestMapping("/probe/caller")
    @ResponseBody
    String caller(@AuthenticationPrincipal Caller caller) {
        return "%s|%s|%s|%s".formatted(caller.person().id(), caller.person().name(), caller.grants(), caller.groups());
    }

    @PostMapping("/probe/approve")
    @ResponseBody
    String approve(String project, String change, String revision, @AuthenticationPrincipal Caller caller) {
        return reviews.approve(projects.get(project, caller), change, caller, revision, null, null)
                .state()
                .toString();
    }
}
