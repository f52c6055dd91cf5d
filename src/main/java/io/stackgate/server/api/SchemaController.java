package io.stackgate.server.api;

import static java.util.stream.Collectors.toMap;

import io.stackgate.query.AuthoredSchemas;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.security.SecurityRequirements;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;
import tools.jackson.databind.JsonNode;

/** Editors fetch schemas without a token, and the schemas say nothing about any project. */
@RestController
@Tag(name = "Schemas")
@SecurityRequirements
record SchemaController(AuthoredSchemas schemas) {

    @GetMapping("/schemas")
    @Operation(summary = "List the URL of each authored kind's JSON Schema")
    Map<String, String> listSchemas() {
        return schemas.kinds().stream()
                .collect(toMap(
                        kind -> kind,
                        kind -> ServletUriComponentsBuilder.fromCurrentContextPath()
                                .path("/schemas/{kind}.json")
                                .build(kind)
                                .toString(),
                        (one, same) -> one,
                        TreeMap::new));
    }

    @GetMapping("/schemas/{kind}.json")
    @Operation(summary = "Get the JSON Schema of an authored kind")
    JsonNode getSchema(@PathVariable String kind) {
        return schemas.of(kind);
    }
}
