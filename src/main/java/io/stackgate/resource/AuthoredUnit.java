package io.stackgate.resource;

import io.stackgate.binding.Tag;
import tools.jackson.databind.node.ObjectNode;

/** A direct Unit as people write it, before its kind says what the spec is. */
@Tag(field = "apiVersion", value = Api.UNIT)
public record AuthoredUnit(String kind, Named metadata, ObjectNode spec) {}
