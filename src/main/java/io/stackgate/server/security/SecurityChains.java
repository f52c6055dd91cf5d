package io.stackgate.server.security;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import java.time.Clock;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.Order;
import org.springframework.security.authentication.LockedException;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.http.SessionCreationPolicy;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.authentication.AnonymousAuthenticationFilter;
import org.springframework.security.web.context.SecurityContextHolderFilter;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.security.web.header.writers.ReferrerPolicyHeaderWriter.ReferrerPolicy;

/** Every route needs a caller, except those that say nothing about any project. Roles are checked by the services. */
@Configuration
class SecurityChains {
    /** These have no Content-Security-Policy, which Swagger UI's inline styles would break. */
    private static final String[] API_DOCUMENTS = {
        "/schemas", "/schemas/**", "/v3/api-docs*", "/v3/api-docs/**", "/swagger-ui.html", "/swagger-ui/**"
    };

    private static final String[] OPEN_PAGES = {"/assets/**", "/webjars/**", "/login", "/favicon.ico", "/error"};
    private static final String CONTENT_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; "
            + "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final Tokens tokens;
    private final Refusals refusals;

    SecurityChains(Tokens tokens, Refusals refusals) {
        this.tokens = tokens;
        this.refusals = refusals;
    }

    @Bean
    @Order(1)
    SecurityFilterChain apiChain(HttpSecurity http) {
        return byToken(http, false)
                .securityMatchers(routes ->
                        routes.requestMatchers("/api/**", "/actuator/**").requestMatchers(API_DOCUMENTS))
                .authorizeHttpRequests(requests -> requests.requestMatchers(API_DOCUMENTS)
                        .permitAll()
                        .requestMatchers("/actuator/health", "/actuator/health/**")
                        .permitAll()
                        .requestMatchers("/actuator/**")
                        .hasRole(SignedIn.MONITOR)
                        .anyRequest()
                        .authenticated())
                .exceptionHandling(
                        failures -> failures.accessDeniedHandler(
                                (request, response, denied) -> refusals.send(
                                        request,
                                        response,
                                        new Problem(
                                                ErrorCode.FORBIDDEN,
                                                "Metrics cover every project, so they need a role that is not limited to one."))))
                .build();
    }

    @Bean
    @Order(2)
    SecurityFilterChain gitChain(HttpSecurity http) {
        return byToken(http, true)
                .securityMatcher("/git/**", "/hooks/**")
                // A Git host has no token. It signs its call, and the route checks that.
                .authorizeHttpRequests(requests -> requests.requestMatchers("/hooks/**")
                        .permitAll()
                        .anyRequest()
                        .authenticated())
                .build();
    }

    /** Another site cannot make a browser send a bearer token, and the cookie is ignored here, so CSRF is no threat. */
    @Bean
    @Order(3)
    SecurityFilterChain pagesByTokenChain(HttpSecurity http) {
        return pages(byToken(http, false))
                .securityMatcher(TokenFilter::hasBearer)
                .build();
    }

    @Bean
    @Order(4)
    SecurityFilterChain pagesBySessionChain(
            HttpSecurity http, LocalUsers users, OidcLogin oidc, Sessions sessions, Clock clock) {
        return pages(http)
                .addFilterBefore(sessions::endIfOld, SecurityContextHolderFilter.class)
                .requestCache(AbstractHttpConfigurer::disable)
                .authenticationProvider(new PasswordLogin(users, new LoginThrottle(clock)))
                .formLogin(form -> form.loginPage("/login")
                        .successHandler(sessions::begin)
                        .failureHandler((request, response, failure) -> response.sendRedirect(request.getContextPath()
                                + (failure instanceof LockedException ? "/login?throttled" : "/login?error"))))
                .oauth2Login(login -> oidc.configure(login.loginPage("/login").successHandler(sessions::begin)))
                .logout(logout -> logout.logoutSuccessUrl("/login?logout"))
                .exceptionHandling(failures -> failures.authenticationEntryPoint(
                                (request, response, failure) -> refusals.askForLogin(request, response))
                        .accessDeniedHandler((request, response, denied) -> refusals.refuseForm(request, response)))
                .build();
    }

    @Bean
    LoginOptions loginOptions(OidcLogin oidc) {
        return oidc.options();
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
        return (request, response, rejected) -> refusals.send(
                request,
                response,
                Problem.badRequest(
                        "The URL or a header holds characters that are not allowed, such as '..', '//' or ';'."));
    }

    private static HttpSecurity pages(HttpSecurity http) {
        return http.headers(headers -> headers.contentSecurityPolicy(policy -> policy.policyDirectives(CONTENT_POLICY))
                        .referrerPolicy(referrer -> referrer.policy(ReferrerPolicy.SAME_ORIGIN)))
                .authorizeHttpRequests(requests -> requests.requestMatchers(OPEN_PAGES)
                        .permitAll()
                        .anyRequest()
                        .authenticated());
    }

    private HttpSecurity byToken(HttpSecurity http, boolean acceptsBasic) {
        return http.csrf(AbstractHttpConfigurer::disable)
                .logout(AbstractHttpConfigurer::disable)
                .requestCache(AbstractHttpConfigurer::disable)
                // Otherwise each call from Swagger UI would change the id of the session whose cookie it carries.
                .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS)
                        .sessionFixation(fixation -> fixation.none()))
                .addFilterBefore(new TokenFilter(tokens::caller, acceptsBasic), AnonymousAuthenticationFilter.class)
                .exceptionHandling(failures -> failures.authenticationEntryPoint((request, response, failure) -> {
                    if (acceptsBasic) {
                        refusals.askForBasic(request, response);
                    } else {
                        refusals.askForBearer(request, response);
                    }
                }));
    }
}
