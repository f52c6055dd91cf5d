package io.stackgate.model.driver;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.binding.Binder;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.source.AuthoredSpec;
import io.stackgate.model.state.Catalog;
import io.stackgate.model.state.RequestLimits;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** The installed drivers. */
public final class Drivers {
    private final Map<UnitKind, Driver<?>> byKind;
    private final Catalog catalog;

    public Drivers(List<Driver<?>> drivers, RequestLimits limits, long cachedBytes) {
        byKind = drivers.stream().collect(toMap(Driver::kind, driver -> driver));
        catalog = new Catalog(byKind.keySet(), limits, cachedBytes);
    }

    public Catalog catalog() {
        return catalog;
    }

    public Driver<?> of(UnitKind kind) {
        return requireNonNull(byKind.get(kind));
    }

    /** Binds a spec whose references have been replaced, and has the kind's driver resolve it. */
    public Driver.Resolved resolve(UnitKind kind, JsonNode spec, ResolutionContext resolution) {
        return resolve(of(kind), spec, resolution);
    }

    private static <A extends AuthoredSpec> Driver.Resolved resolve(
            Driver<A> driver, JsonNode spec, ResolutionContext resolution) {
        return driver.resolve(Binder.read(spec, driver.authoredType(), resolution.origin()), resolution);
    }
}
