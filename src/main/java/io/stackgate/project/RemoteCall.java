package io.stackgate.project;

import io.stackgate.outside.git.remote.RemoteExchange;

/** A project's mirror has talked to its remote. Listeners must be quick, since the mirror is locked meanwhile. */
public record RemoteCall(String project, RemoteExchange contact) {}
