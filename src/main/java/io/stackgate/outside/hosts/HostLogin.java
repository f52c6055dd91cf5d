package io.stackgate.outside.hosts;

/** Placeholder. */
public interface HostLogin {
    String token();

    default void refused() {}
}
