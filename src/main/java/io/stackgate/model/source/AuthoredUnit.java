package io.stackgate.model.source;

import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.NameOnlyMetadata;
import tools.jackson.databind.node.ObjectNode;

/** A direct Unit as people write it, before its kind says what the spec is. */
public record AuthoredUnit(
        @ApiGroups.OfUnit String apiVersion, String kind, NameOnlyMetadata metadata, ObjectNode spec) {}
