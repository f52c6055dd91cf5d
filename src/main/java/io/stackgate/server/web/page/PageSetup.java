package io.stackgate.server.web.page;

import io.stackgate.project.Projects;
import io.stackgate.server.http.ContextResolver;
import io.stackgate.workflow.write.Rules;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorViewResolver;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpStatus;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;

/** Hands controllers their {@link PageContext}, and puts the error pages before the API's problems. */
@Configuration
class PageSetup implements WebMvcConfigurer, ErrorViewResolver {
    private final Projects projects;
    private final Rules rules;
    private final Clock clock;
    private final ObjectProvider<ThymeleafViewResolver> views;

    PageSetup(Projects projects, Rules rules, Clock clock, ObjectProvider<ThymeleafViewResolver> views) {
        this.rules = rules;
        this.projects = projects;
        this.clock = clock;
        this.views = views;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new ContextResolver<>(PageContext.class, this::contextOf));
    }

    @Override
    public void extendHandlerExceptionResolvers(List<HandlerExceptionResolver> resolvers) {
        resolvers.add(0, new ErrorPages(this::contextOf, views::getObject));
    }

    /** For what the servlet container reports by its status alone. */
    @Override
    public ModelAndView resolveErrorView(HttpServletRequest request, HttpStatus status, Map<String, Object> model) {
        return ErrorPages.page(contextOf(request), ErrorPages.behind(status));
    }

    private PageContext contextOf(HttpServletRequest request) {
        return new PageContext(request, projects, rules, clock.instant());
    }
}
