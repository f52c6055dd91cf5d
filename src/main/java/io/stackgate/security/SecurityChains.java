package io.stackgate.security;

import io.stackgate.problem.ErrorCode;
import io.stackgate.problem.Problem;
import io.stackgate.project.Caller;
import io.stackgate.project.Role;
import java.util.List;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.security.authorization.AuthorizationDecision;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.web.servlet.HandlerExceptionResolver;

/** Every route needs a caller, except those that say nothing about any project. Roles are checked by the services. */
@Configuration
class SecurityChains {
    private static final String[] OPEN = {
        "/actuator/health",
        "/actuator/health/**",
        "/schemas",
        "/schemas/**",
        "/v3/api-docs*",
        "/v3/api-docs/**",
        "/swagger-ui.html",
        "/swagger-ui/**",
        "/assets/**",
        "/error"
    };

    private final LocalUsers users;
    private final HandlerExceptionResolver problems;

    SecurityChains(LocalUsers users, @Qualifier("handlerExceptionResolver") HandlerExceptionResolver problems) {
        this.users = users;
        this.problems = problems;
    }

    @Bean
    @Order(1)
    SecurityFilterChain apiChain(HttpSecurity http) {
        return stateless(
                http.securityMatcher("/api/**", "/actuator/**"),
                "Bearer",
                "Send a valid token in the header 'Authorization: Bearer <token>'.");
    }

    @Bean
    @Order(2)
    SecurityFilterChain gitAndPagesChain(HttpSecurity http) {
        return stateless(http, "Basic", "Log in with any user name, and a valid token as the password.");
    }

    @Bean
    LoginOptions loginOptions() {
        return new LoginOptions(List.of());
    }

    /** A generated client escapes the slash in an address such as shop/web. */
    @Bean
    HttpFirewall firewall() {
        StrictHttpFirewall firewall = new StrictHttpFirewall();
        firewall.setAllowUrlEncodedSlash(true);
        return firewall;
    }

    @Bean
    RequestRejectedHandler rejections() {
        return (request, response, rejected) -> problems.resolveException(
                request,
                response,
                null,
                Problem.badRequest(
                        "The URL or a header holds characters that are not allowed, such as '..', '//' or ';'."));
    }

    private SecurityFilterChain stateless(HttpSecurity http, String scheme, String advice) {
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS))
                .addFilterBefore(
                        new TokenFilter(users::withToken, scheme.equals("Basic")), AnonymousAuthenticationFilter.class)
                .authorizeHttpRequests(requests -> requests.requestMatchers(OPEN)
                        .permitAll()
                        .requestMatchers("/actuator/**")
                        .access((login, context) ->
                                new AuthorizationDecision(login.get().getPrincipal() instanceof Caller caller
                                        && caller.hasSomewhere(Role.VIEWER, "*")))
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(failures -> failures.accessDeniedHandler(
                                (request, response, denied) -> problems.resolveException(
                                        request,
                                        response,
                                        null,
                                        new Problem(
                                                ErrorCode.FORBIDDEN,
                                                "Metrics cover every project, so they need a role that is not limited to one.")))
                        .authenticationEntryPoint((request, response, failure) -> {
                            response.setHeader(HttpHeaders.WWW_AUTHENTICATE, scheme + " realm=\"Stackgate\"");
                            problems.resolveException(
                                    request, response, null, new Problem(ErrorCode.UNAUTHENTICATED, advice));
                        }))
                .build();
    }
}
