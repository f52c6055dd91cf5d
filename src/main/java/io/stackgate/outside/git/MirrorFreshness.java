package io.stackgate.outside.git;

import java.time.Duration;
import java.util.Optional;

/**
 * How well a mirror knows its remote.
 *
 * @param age how long ago it was last seen to be the same as the remote; absent if it never was
 * @param trouble why the last attempt to read the remote failed, if it did
 */
public record MirrorFreshness(Optional<Duration> age, Optional<String> trouble) {
    /** That of a repository which is its own authority. */
    static final MirrorFreshness CURRENT = new MirrorFreshness(Optional.of(Duration.ZERO), Optional.empty());
}
