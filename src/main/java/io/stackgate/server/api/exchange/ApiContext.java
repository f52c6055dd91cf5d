package io.stackgate.server.api.exchange;

import io.stackgate.base.document.SourceFile;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.server.http.ContextResolver;
import io.stackgate.server.http.Failures;
import io.stackgate.server.http.Requests;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** One request to the API: who asks, and about which project and environment. */
public record ApiContext(HttpServletRequest request, Projects projects) {

    @Component
    record Setup(Projects projects) implements WebMvcConfigurer {
        @Override
        public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
            resolvers.add(new ContextResolver<>(ApiContext.class, request -> new ApiContext(request, projects)));
        }
    }

    public Caller caller() {
        return Requests.caller();
    }

    public String projectName() {
        return Requests.pathVariable(request, "project");
    }

    /** Refuses a caller who may not read it. */
    public Project project() {
        return projects.get(projectName(), caller());
    }

    public String environmentName() {
        return Requests.pathVariable(request, "env");
    }

    /** As it was a short while ago. For reading. */
    public EnvironmentState environment() {
        return project().recent().environment(environmentName());
    }

    /** Refuses a caller who has the role nowhere in the environment, so that their body need not be read. */
    public void requireSomewhere(Role role, String environment) {
        caller().requireSomewhere(role, Scope.of(projectName(), environment));
    }

    public List<String> repeated(String parameter) {
        return Requests.repeated(request, parameter);
    }

    /** The manifest in the body, if there is one. */
    public @Nullable SourceFile manifest(boolean named) {
        try {
            SourceFile body = RequestBodies.manifest(request);
            // Swagger UI sends its example also when a parameter names the manifest.
            return named && body != null && WrittenExamples.isRequest(body) ? null : body;
        } catch (IOException | ServletException unread) {
            throw Failures.asProblem(unread);
        }
    }
}
