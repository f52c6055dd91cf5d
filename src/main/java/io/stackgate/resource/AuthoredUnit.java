package io.stackgate.resource;

import tools.jackson.databind.node.ObjectNode;

/** A direct Unit as people write it, before its kind says what the spec is. */
public record AuthoredUnit(@Api.OfUnit String apiVersion, String kind, Named metadata, ObjectNode spec) {}
