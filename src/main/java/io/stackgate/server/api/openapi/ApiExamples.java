package io.stackgate.server.api.openapi;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.tree.RelativePath;
import io.stackgate.server.api.exchange.WrittenExamples;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.examples.Example;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Adds what api-examples.yaml says of parameters and bodies to each operation that has them. */
final class ApiExamples {
    private final JsonNode written = WrittenExamples.tree();

    void addTo(Operation operation, Components components) {
        String id = operation.getOperationId();
        Stream.ofNullable(operation.getParameters())
                .flatMap(List::stream)
                .forEach(parameter -> describe(id, parameter));
        if (operation.getRequestBody() != null) {
            illustrate(operation.getRequestBody().getContent(), "requests", id, "", components);
        }
        operation.getResponses().forEach((status, response) -> {
            if (response.getContent() != null) {
                illustrate(response.getContent(), "replies", id, "-" + status, components);
            }
        });
    }

    /** Swagger UI sends every example, so an optional parameter gets only one that was written for its operation. */
    private void describe(String operation, Parameter parameter) {
        JsonNode parameters = written.path("parameters");
        Optional<JsonNode> own = parameters.optional(operation + "." + parameter.getName());
        JsonNode entry = own.orElse(parameters.path(parameter.getName()));
        if (parameter.getDescription() == null) {
            parameter.setDescription(entry.path(0).stringValue(null));
        }
        if ((own.isPresent() || Boolean.TRUE.equals(parameter.getRequired())) && entry.has(1)) {
            parameter.setExample(plain(entry.get(1)));
        }
    }

    /** The first form's example stands for the others. */
    private void illustrate(Content content, String section, String operation, String suffix, Components components) {
        content.values().stream().findFirst().ifPresent(media -> {
            String schema = media.getSchema() == null
                    ? ""
                    : RelativePath.lastSegment(
                            requireNonNullElse(media.getSchema().get$ref(), ""));
            Stream.of(operation + suffix, schema + suffix, schema)
                    .filter(written.path(section)::has)
                    .findFirst()
                    .ifPresent(name -> {
                        components.addExamples(
                                name,
                                new Example().value(plain(written.path(section).get(name))));
                        media.addExamples("example", new Example().$ref(name));
                    });
        });
    }

    /** springdoc runs on Jackson 2, which cannot write our trees. */
    private static Object plain(JsonNode tree) {
        return JsonMapper.shared().treeToValue(tree, Object.class);
    }
}
