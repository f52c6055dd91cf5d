package io.stackgate.server.api.exchange;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.outside.git.remote.Mirror;
import io.stackgate.project.Projects;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.http.server.ServerHttpRequest;
import org.springframework.http.server.ServerHttpResponse;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.method.annotation.ResponseBodyAdvice;

/** Tells a reader how old the mirror is that answered, and lets one who cannot live with that ask for the remote's state. */
@ControllerAdvice
record MirrorAge(Projects projects) implements HandlerInterceptor, WebMvcConfigurer, ResponseBodyAdvice<Object> {
    private static final String MIRROR = MirrorAge.class.getName();

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns(Routes.PROJECTS + "/*/**");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getMethod().equals("GET")
                && handler instanceof HandlerMethod
                && new ApiContext(request, projects).project().authority() instanceof Mirror mirror) {
            request.setAttribute(MIRROR, mirror);
            if (requireNonNullElse(request.getHeader(HttpHeaders.CACHE_CONTROL), "")
                    .contains("no-cache")) {
                mirror.latest();
            }
        }
        return true;
    }

    @Override
    public boolean supports(MethodParameter returned, Class<? extends HttpMessageConverter<?>> converter) {
        return true;
    }

    @Override
    public @Nullable Object beforeBodyWrite(
            @Nullable Object body,
            MethodParameter returned,
            MediaType type,
            Class<? extends HttpMessageConverter<?>> converter,
            ServerHttpRequest request,
            ServerHttpResponse response) {
        if (request.getAttributes().get(MIRROR) instanceof Mirror mirror) {
            mirror.freshness()
                    .age()
                    .ifPresent(age ->
                            response.getHeaders().set(ReplyHeader.MIRROR_AGE.field, Long.toString(age.toSeconds())));
        }
        return body;
    }
}
