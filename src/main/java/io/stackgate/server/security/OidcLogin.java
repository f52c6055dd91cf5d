package io.stackgate.server.security;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.project.roles.Caller;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.http.converter.FormHttpMessageConverter;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.oauth2.client.OAuth2LoginConfigurer;
import org.springframework.security.core.AuthenticationException;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.http.OAuth2ErrorResponseErrorHandler;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenDecoderFactory;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenValidator;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserRequest;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.client.userinfo.DefaultOAuth2UserService;
import org.springframework.security.oauth2.client.web.HttpSessionOAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestRedirectFilter;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.OidcUserInfo;
import org.springframework.security.oauth2.core.oidc.user.DefaultOidcUser;
import org.springframework.security.oauth2.core.oidc.user.OidcUser;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtDecoderFactory;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;

/** Sets Spring Security's authorization code flow up for the issuers that have a login. */
@Component
record OidcLogin(Issuers issuers, ExternalPeople people) implements JwtDecoderFactory<ClientRegistration> {
    private static final Logger LOG = LoggerFactory.getLogger(OidcLogin.class);

    /** Carries the caller from where a login can still be refused to where its session begins. */
    static final class User extends DefaultOidcUser {
        private static final long serialVersionUID = 1L;

        private final Caller caller;

        private User(OidcUser user, Caller caller) {
            super(List.of(), user.getIdToken());
            this.caller = caller;
        }

        Caller caller() {
            return caller;
        }
    }

    LoginOptions options() {
        return new LoginOptions(issuers.all().stream()
                .flatMap(issuer -> Stream.ofNullable(issuer.settings().login())
                        .map(login -> new LoginOptions.Provider(
                                requireNonNullElse(login.label(), issuer.name()),
                                "/oauth2/authorization/" + issuer.name())))
                .toList());
    }

    void configure(OAuth2LoginConfigurer<HttpSecurity> login) {
        // Spring's default clients wait for ever.
        SimpleClientHttpRequestFactory http = new SimpleClientHttpRequestFactory();
        http.setConnectTimeout(Issuer.TIMEOUT);
        http.setReadTimeout(Issuer.TIMEOUT);
        OidcUserService users = userService(http);
        login.clientRegistrationRepository(this::registration)
                .authorizedClientRepository(new HttpSessionOAuth2AuthorizedClientRepository())
                .tokenEndpoint(endpoint -> endpoint.accessTokenResponseClient(tokenClient(http)))
                .userInfoEndpoint(
                        endpoint -> endpoint.oidcUserService(request -> admit(request, users.loadUser(request))))
                .failureHandler(OidcLogin::failed)
                .withObjectPostProcessor(new ObjectPostProcessor<OAuth2AuthorizationRequestRedirectFilter>() {
                    @Override
                    public <F extends OAuth2AuthorizationRequestRedirectFilter> F postProcess(F filter) {
                        filter.setAuthenticationFailureHandler(OidcLogin::failed);
                        return filter;
                    }
                });
    }

    /** ID tokens are checked with the same keys, algorithms and clock as bearer tokens. */
    @Override
    public JwtDecoder createDecoder(ClientRegistration client) {
        NimbusJwtDecoder decoder = issuerOf(client).decoder(new OidcIdTokenValidator(client));
        decoder.setClaimSetConverter(OidcIdTokenDecoderFactory.createDefaultClaimTypeConverter());
        return decoder;
    }

    private @Nullable ClientRegistration registration(String name) {
        Issuer issuer = issuers.named(name).orElse(null);
        IssuerSettings.Login login = issuer == null ? null : issuer.settings().login();
        if (issuer == null || login == null) {
            return null;
        }
        ClientRegistration.Builder client = ClientRegistrations.fromOidcConfiguration(issuer.metadata())
                .registrationId(name)
                .clientId(login.clientId())
                .scope(login.scopes());
        String secret = login.clientSecret();
        return (secret == null
                        ? client.clientAuthenticationMethod(ClientAuthenticationMethod.NONE)
                        : client.clientSecret(secret))
                .build();
    }

    private OidcUser admit(OidcUserRequest request, OidcUser user) {
        // The two sources are not mixed for an address: one's email_verified must not vouch for the other's email.
        Map<String, Object> claims = new HashMap<>(user.getClaims());
        Map<String, Object> signed = user.getIdToken().getClaims();
        OidcUserInfo info = user.getUserInfo();
        Map<String, Object> source = info == null || signed.containsKey("email_verified") ? signed : info.getClaims();
        Stream.of("email", "email_verified").forEach(name -> claims.compute(name, (key, mixed) -> source.get(key)));
        try {
            return new User(user, people.caller(issuerOf(request.getClientRegistration()), new Claims(claims)));
        } catch (Problem refusal) {
            throw new OAuth2AuthenticationException(new OAuth2Error(OAuth2ErrorCodes.ACCESS_DENIED), refusal);
        }
    }

    private Issuer issuerOf(ClientRegistration client) {
        return issuers.named(client.getRegistrationId()).orElseThrow();
    }

    /** Only the error's code is logged, since its description may quote the provider's reply, with tokens in it. */
    private static void failed(
            HttpServletRequest request, HttpServletResponse response, AuthenticationException failure)
            throws IOException {
        if (failure.getCause() instanceof Problem problem) {
            LOG.info("A login was refused. {}", problem.detail());
        } else if (failure instanceof OAuth2AuthenticationException known) {
            LOG.info(
                    "A login failed with {}",
                    Wording.quote(Wording.oneLine(known.getError().getErrorCode())));
        } else {
            LOG.info("A login could not start: its provider is not configured, or its metadata is incomplete");
        }
        response.sendRedirect(request.getContextPath() + "/login?error");
    }

    @SuppressWarnings("removal") // Spring Security has its reader of OAuth errors in no other form.
    private static RestClientAuthorizationCodeTokenResponseClient tokenClient(ClientHttpRequestFactory http) {
        RestClientAuthorizationCodeTokenResponseClient client = new RestClientAuthorizationCodeTokenResponseClient();
        client.setRestClient(RestClient.builder()
                .requestFactory(http)
                .configureMessageConverters(converters -> converters
                        .addCustomConverter(new FormHttpMessageConverter())
                        .addCustomConverter(new OAuth2AccessTokenResponseHttpMessageConverter()))
                .defaultStatusHandler(new OAuth2ErrorResponseErrorHandler())
                .build());
        return client;
    }

    @SuppressWarnings("removal") // Spring Security's user service takes no other client.
    private static OidcUserService userService(ClientHttpRequestFactory http) {
        RestTemplate rest = new RestTemplate(http);
        rest.setErrorHandler(new OAuth2ErrorResponseErrorHandler());
        DefaultOAuth2UserService userInfo = new DefaultOAuth2UserService();
        userInfo.setRestOperations(rest);
        OidcUserService users = new OidcUserService();
        users.setOauth2UserService(userInfo);
        return users;
    }
}
