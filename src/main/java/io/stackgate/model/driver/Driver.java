package io.stackgate.model.driver;

import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.source.AuthoredSpec;
import org.jspecify.annotations.Nullable;

/**
 * Turns the authored spec of one kind of Unit into its desired spec.
 *
 * @param <A> the kind's authored spec
 */
public interface Driver<A extends AuthoredSpec> {

    UnitKind kind();

    Class<A> authoredType();

    /** May be called for several Units at once. */
    Resolved resolve(A spec, ResolutionContext resolution);

    /** A desired spec and, for a kind that renders, its files. */
    record Resolved(UnitSpec spec, @Nullable Tree payload) {
        public static Resolved of(UnitSpec spec) {
            return new Resolved(spec, null);
        }
    }
}
