package io.stackgate.model.state;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.util.concurrent.atomic.AtomicLong;

/**
 * What one request may work out, all of which is in memory until its commit. Each Stack repeats its template, so a small
 * request can come to very much.
 *
 * @param resources how many Stacks and Units it may reach
 * @param specBytes the specs of the Units that it changes in Stacks, with their parameters filled in
 * @param documentBytes the documents that it writes
 * @param payloadBytes the files that it renders
 */
public record RequestLimits(int resources, long specBytes, long documentBytes, long payloadBytes) {

    /** One request's count against a limit in bytes. Safe to share between threads. */
    record Count(String what, String setting, long limit, AtomicLong bytes) {
        Count(String what, String setting, long limit) {
            this(what, setting, limit, new AtomicLong());
        }

        void add(long more) {
            if (bytes.addAndGet(more) > limit) {
                throw exceeded(
                        "The %s are together larger than the limit of %s".formatted(what, Wording.mebibytes(limit)),
                        setting);
            }
        }
    }

    public void requireResources(long reached) {
        if (reached > resources) {
            throw exceeded(
                    "The request reaches %d Stacks and Units, more than the limit of %d".formatted(reached, resources),
                    "resources");
        }
    }

    private static Problem exceeded(String fact, String setting) {
        return new Problem(
                ErrorCode.TOO_LARGE, fact + ". Change fewer at once, or have stackgate.limits." + setting + " raised.");
    }
}
