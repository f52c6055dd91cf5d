package io.stackgate.api;

import io.stackgate.change.WriteResult;
import io.stackgate.document.Digest;
import io.stackgate.fleet.FleetResult;
import io.stackgate.resource.Address;
import io.stackgate.tree.Oid;
import io.stackgate.tree.Revision;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.core.converter.ResolvedSchema;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springdoc.core.customizers.GlobalOperationComponentsCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.method.HandlerMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Completes the OpenAPI document with what the controllers' signatures cannot say. */
@Configuration
class ApiDocument {
    private static final String JSON = "application/json";

    /** A runner's report, as the document describes it. */
    private record ReportBody(
            String unitBlob,
            Map<String, Object> result,
            Map<String, Object> artifacts,
            Map<String, Object> controller) {}

    static {
        // springdoc runs on Jackson 2, and would describe these as beans.
        SpringDocUtils config = SpringDocUtils.getConfig()
                .replaceWithClass(JsonNode.class, Object.class)
                .replaceWithClass(ObjectNode.class, Object.class);
        Stream.of(Revision.class, Oid.class, Digest.class, Address.class)
                .forEach(type -> config.replaceWithClass(type, String.class));
    }

    @Bean
    OpenAPI openApi() {
        return new OpenAPI()
                .info(new Info()
                        .title("Stackgate")
                        .version("1")
                        .description("Authored documents in over HTTP, desired state out in Git."))
                .addServersItem(new Server().url("/"))
                .components(new Components()
                        .addSecuritySchemes(
                                "token",
                                new SecurityScheme()
                                        .type(SecurityScheme.Type.HTTP)
                                        .scheme("bearer")))
                .addSecurityItem(new SecurityRequirement().addList("token"));
    }

    @Bean
    GlobalOperationComponentsCustomizer replies() {
        return new GlobalOperationComponentsCustomizer() {
            @Override
            public Operation customize(Operation operation, HandlerMethod method) {
                return operation;
            }

            @Override
            public Operation customize(Operation operation, Components components, HandlerMethod method) {
                describe(operation, components, method);
                return operation;
            }
        };
    }

    private static void describe(Operation operation, Components components, HandlerMethod method) {
        Returns returns = method.getMethodAnnotation(Returns.class);
        if (returns != null) {
            operation.getResponses().addApiResponse("200", reply("Done.", JSON, returns.value(), components));
            if (returns.value() == WriteResult.class || returns.value() == FleetResult.class) {
                operation
                        .getResponses()
                        .addApiResponse(
                                "202",
                                reply("Proposed: it waits for review as a Change.", JSON, returns.value(), components));
            }
        }
        operation
                .getResponses()
                .addApiResponse(
                        "default",
                        reply(
                                "A problem, with every fault that was found.",
                                "application/problem+json",
                                ProblemReply.class,
                                components));
        if (operation.getOperationId().equals("apply")) {
            Content documents =
                    new Content().addMediaType("application/yaml", new MediaType().schema(new StringSchema()));
            operation.requestBody(new RequestBody()
                    .description("A YAML stream. JSON and multipart files work too.")
                    .content(documents));
        } else if (Arrays.stream(method.getMethodParameters())
                        .anyMatch(parameter ->
                                Set.of(Manifested.class, FleetNamed.class).contains(parameter.getParameterType()))
                && method.hasMethodAnnotation(PostMapping.class)) {
            operation.requestBody(new RequestBody()
                    .description("The manifest, unless a parameter names it.")
                    .content(new Content()
                            .addMediaType("application/yaml", new MediaType().schema(new StringSchema()))));
        } else if (operation.getOperationId().equals("putReceipt")) {
            operation.requestBody(
                    new RequestBody().required(true).content(content(JSON, ReportBody.class, components)));
        }
    }

    private static ApiResponse reply(String description, String mediaType, Class<?> type, Components components) {
        return new ApiResponse().description(description).content(content(mediaType, type, components));
    }

    private static Content content(String mediaType, Class<?> type, Components components) {
        ResolvedSchema resolved =
                ModelConverters.getInstance(true).resolveAsResolvedSchema(new AnnotatedType(type).resolveAsRef(true));
        resolved.referencedSchemas.forEach(components::addSchemas);
        Schema<?> schema = resolved.schema;
        return new Content().addMediaType(mediaType, new MediaType().schema(schema));
    }
}
