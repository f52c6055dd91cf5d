package io.stackgate.server.api.exchange;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.ClassUtils;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Refuses a parameter that a route does not have. Passing over a misspelt dryRun would make the write real. */
@Component
class KnownParameters implements HandlerInterceptor, WebMvcConfigurer {

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this).addPathPatterns("/api/**");
    }

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (handler instanceof HandlerMethod method) {
            // Before any write, since a malformed Accept header must not hide that it has happened.
            MediaType.parseMediaTypes(request.getHeader(HttpHeaders.ACCEPT));
            Map<String, Class<?>> known = parametersOf(method);
            if (hasStrayBody(request)) {
                throw Problem.badRequest("This route takes no body, only parameters in the query: "
                        + Wording.list(known.keySet()) + ".");
            }
            Forms.parameters(request).forEach((name, values) -> {
                if (!known.containsKey(name)) {
                    // A body that was taken for a form shows up as a name, and may hold anything.
                    throw Problem.badRequest(
                            name.matches("[\\w.-]{1,40}")
                                    ? "This route has no parameter '" + name + "'. "
                                            + Wording.choices(name, known.keySet())
                                    : "This route takes no documents in its body, only parameters: "
                                            + Wording.list(known.keySet()) + ".");
                }
                if (values.length > 1 && known.get(name) != List.class) {
                    throw Problem.badRequest("The parameter " + name + " is given more than once. Keep one.");
                }
                if (known.get(name) == Boolean.class && values[0].isEmpty()) {
                    throw Problem.badRequest("The parameter " + name + " needs a value. Write " + name + "=true.");
                }
            });
        }
        return true;
    }

    /** An empty JSON object, which some clients always send, says nothing that could be lost. */
    private static boolean hasStrayBody(HttpServletRequest request) {
        return request.getMethod().equals("POST")
                && request.getContentLengthLong() > "{}".length()
                && !RawBodyFilter.takesDocuments(request)
                && !RequestBodies.isMultipart(request)
                && !StringUtils.startsWithIgnoreCase(
                        request.getContentType(), MediaType.APPLICATION_FORM_URLENCODED_VALUE);
    }

    private static Map<String, Class<?>> parametersOf(HandlerMethod method) {
        Map<String, Class<?>> known = new LinkedHashMap<>();
        for (java.lang.reflect.Parameter parameter : method.getMethod().getParameters()) {
            if (parameter.isAnnotationPresent(RequestParam.class)) {
                known.put(parameter.getName(), ClassUtils.resolvePrimitiveIfNecessary(parameter.getType()));
            } else if (parameter.isAnnotationPresent(ParameterObject.class)) {
                Arrays.stream(parameter.getType().getRecordComponents())
                        .forEach(component -> known.put(component.getName(), component.getType()));
            }
        }
        return known;
    }
}
