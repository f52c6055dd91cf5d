package io.stackgate.kinds.effect;

import io.stackgate.model.app.Check;

/**
 * One way to test a Release. Each is a bean.
 *
 * @param <M> what an App says for it
 */
public interface CheckKind<M extends Check.Method> {
    Class<M> method();

    /** Whether its result comes from outside. It is then run only when its time is up without one. */
    default boolean isAwaited() {
        return false;
    }

    /** Throws a problem if it cannot tell anything of the Release. It is cut off by an interrupt of its thread. */
    CheckVerdict run(M method, CheckContext context);
}
