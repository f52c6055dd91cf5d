package io.stackgate.kinds.effect;

import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.driver.ResolutionContext;
import io.stackgate.model.source.AuthoredSpec;
import java.util.function.BiFunction;

/**
 * The driver of a kind that renders no files.
 *
 * @param desired makes the desired spec of an authored one
 */
public record PlainDriver<A extends AuthoredSpec>(
        UnitKind kind, Class<A> authoredType, BiFunction<A, ResolutionContext, UnitSpec> desired) implements Driver<A> {

    @Override
    public Resolved resolve(A spec, ResolutionContext resolution) {
        return Resolved.of(desired.apply(spec, resolution));
    }
}
