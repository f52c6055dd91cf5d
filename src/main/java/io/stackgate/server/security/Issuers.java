package io.stackgate.server.security;

import io.stackgate.project.settings.BadSetting;
import java.time.Clock;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The issuers that are configured. */
@Component
final class Issuers {
    private static final String SETTING = "stackgate.issuers";

    private final Map<String, Issuer> byName = new LinkedHashMap<>();
    private final Map<String, Issuer> ofTokens = new HashMap<>();

    Issuers(Environment properties, Clock clock) {
        read(properties).forEach((name, settings) -> {
            settings.check(SETTING + "." + name);
            Issuer issuer = new Issuer(name, settings, clock);
            byName.put(name, issuer);
            Issuer other = settings.audience() == null ? null : ofTokens.put(settings.url(), issuer);
            if (other != null) {
                throw new BadSetting(
                        SETTING + "." + name + ".audience",
                        "The issuer '" + other.name() + "' takes the tokens of the same URL. Join their rules.");
            }
        });
    }

    Collection<Issuer> all() {
        return byName.values();
    }

    Optional<Issuer> named(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    /** The issuer whose bearer tokens carry this {@code iss}. */
    Optional<Issuer> ofTokensFrom(String url) {
        return Optional.ofNullable(ofTokens.get(url));
    }

    /**
     * A misspelt key would quietly drop a restriction, so it is refused. Spring's own report of one prints its value,
     * which may be the client secret.
     */
    private static Map<String, IssuerSettings> read(Environment properties) {
        try {
            return Binder.get(properties)
                    .bind(
                            SETTING,
                            Bindable.mapOf(String.class, IssuerSettings.class),
                            new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()))
                    .orElseGet(Map::of);
        } catch (BindException e) {
            if (e.getCause() instanceof UnboundConfigurationPropertiesException unknown) {
                throw new BadSetting(
                        unknown.getUnboundProperties()
                                .iterator()
                                .next()
                                .getName()
                                .toString(),
                        "There is no such setting. They are listed in docs/sign-in.md.");
            }
            throw new BadSetting(
                    e.getName().toString(), "Its value does not have the form that docs/sign-in.md gives.");
        }
    }
}
