package io.stackgate.api;

import io.stackgate.change.WriteResult;
import io.stackgate.document.Digest;
import io.stackgate.fleet.FleetResult;
import io.stackgate.reconcile.Run;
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
import io.swagger.v3.oas.models.responses.ApiResponses;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springdoc.core.customizers.GlobalOperationComponentsCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.ResolvableType;
import org.springframework.http.ResponseEntity;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.method.HandlerMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Completes the OpenAPI document with what the controllers' signatures cannot say. */
@Configuration
class ApiDocument {
    private static final String YAML = "application/yaml";

    /** A runner's report, as the document describes it. */
    private record ReceiptReport(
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
                .addSecurityItem(token());
    }

    @Bean
    GlobalOperationComponentsCustomizer replies() {
        Supplier<ApiExamples> examples = SingletonSupplier.of(ApiExamples::new);
        return new GlobalOperationComponentsCustomizer() {
            @Override
            public Operation customize(Operation operation, HandlerMethod method) {
                return operation;
            }

            @Override
            public Operation customize(Operation operation, Components components, HandlerMethod method) {
                if (operation.getSecurity() == null) {
                    operation.addSecurityItem(token());
                }
                describeReplies(operation, components, method);
                describeRequest(operation, components, method);
                examples.get().addTo(operation, components);
                ApiErrors.describe(
                        operation,
                        method.hasMethodAnnotation(GetMapping.class),
                        schema(ProblemReply.class, components),
                        components);
                return operation;
            }
        };
    }

    private static SecurityRequirement token() {
        return new SecurityRequirement().addList("token");
    }

    private static void describeReplies(Operation operation, Components components, HandlerMethod method) {
        ApiResponses replies = operation.getResponses();
        Returns returns = method.getMethodAnnotation(Returns.class);
        Class<?> body = ResolvableType.forMethodReturnType(method.getMethod())
                .getGeneric(0)
                .toClass();
        if (returns != null) {
            replies.addApiResponse("200", reply("Done.", returns.value(), components));
            if (returns.value() == WriteResult.class || returns.value() == FleetResult.class) {
                replies.addApiResponse(
                        "202", reply("Proposed: it waits for review as a Change.", returns.value(), components));
            }
        } else if (method.getMethod().getReturnType() == ResponseEntity.class
                && (body == String.class || body == byte[].class)) {
            replies.addApiResponse("200", new ApiResponse().description("Done.").content(text("text/plain")));
        }
        if (operation.getOperationId().equals("startRun")) {
            replies.addApiResponse("202", reply("Started: it has not ended yet.", Run.class, components));
        } else if (operation.getOperationId().equals("putProject")) {
            replies.addApiResponse("201", reply("Created.", ProjectController.ProjectInfo.class, components));
        }
    }

    private static void describeRequest(Operation operation, Components components, HandlerMethod method) {
        if (operation.getOperationId().equals("apply")) {

            operation.requestBody(new RequestBody()
                    .description("A YAML stream. JSON and multipart files work too.")
                    .content(text(YAML)));
        } else if (Arrays.stream(method.getMethodParameters())
                        .anyMatch(parameter ->
                                Set.of(Manifested.class, FleetNamed.class).contains(parameter.getParameterType()))
                && method.hasMethodAnnotation(PostMapping.class)) {
            operation.requestBody(new RequestBody()
                    .description("The manifest, unless a parameter names it.")
                    .content(text(YAML)));
        } else if (operation.getOperationId().equals("putReceipt")) {
            operation.requestBody(new RequestBody().required(true).content(json(ReceiptReport.class, components)));
        }
    }

    private static ApiResponse reply(String description, Class<?> type, Components components) {
        return new ApiResponse().description(description).content(json(type, components));
    }

    private static Content text(String mediaType) {
        return new Content().addMediaType(mediaType, new MediaType().schema(new StringSchema()));
    }

    private static Content json(Class<?> type, Components components) {
        return new Content().addMediaType("application/json", new MediaType().schema(schema(type, components)));
    }

    private static Schema<?> schema(Class<?> type, Components components) {
        ResolvedSchema resolved =
                ModelConverters.getInstance(true).resolveAsResolvedSchema(new AnnotatedType(type).resolveAsRef(true));
        resolved.referencedSchemas.forEach(components::addSchemas);
        return resolved.schema;
    }
}
