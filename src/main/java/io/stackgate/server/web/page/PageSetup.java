package io.stackgate.server.web.page;

import static java.util.Objects.requireNonNull;

import io.stackgate.project.Projects;
import io.stackgate.workflow.write.Rules;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.webmvc.autoconfigure.error.ErrorViewResolver;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.thymeleaf.spring6.view.ThymeleafViewResolver;

/** Hands controllers their {@link PageContext}, and puts the error pages before the API's problems. */
@Configuration
class PageSetup implements WebMvcConfigurer, HandlerMethodArgumentResolver, ErrorViewResolver {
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
        resolvers.add(this);
    }

    @Override
    public void extendHandlerExceptionResolvers(List<HandlerExceptionResolver> resolvers) {
        resolvers.add(0, new ErrorPages(this::visit, views::getObject));
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == PageContext.class;
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest request,
            @Nullable WebDataBinderFactory binders) {
        return visit(requireNonNull(request.getNativeRequest(HttpServletRequest.class)));
    }

    /** For what the servlet container reports by its status alone. */
    @Override
    public ModelAndView resolveErrorView(HttpServletRequest request, HttpStatus status, Map<String, Object> model) {
        return ErrorPages.page(visit(request), ErrorPages.behind(status));
    }

    private PageContext visit(HttpServletRequest request) {
        return new PageContext(request, projects, rules, clock.instant());
    }
}
