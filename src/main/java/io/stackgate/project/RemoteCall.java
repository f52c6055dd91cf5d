package io.stackgate.project;

import io.stackgate.outside.git.remote.Contact;

/** A project's mirror has talked to its remote. Listeners must be quick, since the mirror is locked meanwhile. */
public record RemoteCall(String project, Contact contact) {}
