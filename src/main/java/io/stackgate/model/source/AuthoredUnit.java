package io.stackgate.model.source;

import io.stackgate.model.resource.Api;
import io.stackgate.model.resource.Named;
import tools.jackson.databind.node.ObjectNode;

/** A direct Unit as people write it, before its kind says what the spec is. */
public record AuthoredUnit(@Api.OfUnit String apiVersion, String kind, Named metadata, ObjectNode spec) {}
