package io.stackgate.server.api.openapi;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Address;
import io.stackgate.server.api.FleetParameters;
import io.stackgate.server.api.ManifestParameters;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.ProblemReply;
import io.stackgate.workflow.checks.CheckReport;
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
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.parameters.PathParameter;
import io.swagger.v3.oas.models.parameters.RequestBody;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springdoc.core.customizers.GlobalOpenApiCustomizer;
import org.springdoc.core.customizers.GlobalOperationComponentsCustomizer;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.method.HandlerMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Completes the OpenAPI document with what the controllers' signatures cannot say. */
@Configuration
class ApiDocument {
    static final String JSON = "application/json";
    static final String YAML = "application/yaml";
    static final String TEXT = "text/plain";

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
        config.addRequestWrapperToIgnore(ApiContext.class);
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
                describeContext(operation, method);
                new ApiReplies(operation, method, components).describe();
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

    /** They join the problem's own schema, since a generated client could not tell alternatives apart. */
    @Bean
    GlobalOpenApiCustomizer problemMembers() {
        return document -> {
            Schema<?> problem =
                    requireNonNull(document.getComponents().getSchemas().get(ProblemReply.NAME));
            for (Class<?> type : ProblemReply.MEMBERS) {
                ResolvedSchema resolved = resolve(type);
                var named = new HashMap<>(resolved.referencedSchemas);
                Schema<?> members = requireNonNull(named.remove(RelativePath.lastSegment(resolved.schema.get$ref())));
                members.getProperties().forEach(problem::addProperty);
                named.forEach(document.getComponents()::addSchemas);
            }
        };
    }

    private static SecurityRequirement token() {
        return new SecurityRequirement().addList("token");
    }

    /** The variables of a path that an {@link ApiContext} reads are in no method's signature. */
    private static void describeContext(Operation operation, HandlerMethod method) {
        String path = Stream.of(method.getBeanType(), method.getMethod())
                .flatMap(element ->
                        Stream.ofNullable(AnnotatedElementUtils.findMergedAnnotation(element, RequestMapping.class)))
                .flatMap(mapping -> Arrays.stream(mapping.path()))
                .collect(joining());
        List<Parameter> parameters = Stream.concat(
                        Stream.of("project", "env")
                                .filter(name -> path.contains("{" + name + "}"))
                                .map(name -> new PathParameter().name(name).schema(new StringSchema())),
                        Stream.ofNullable(operation.getParameters()).flatMap(List::stream))
                .collect(toList());
        operation.setParameters(parameters.isEmpty() ? null : parameters);
    }

    private static void describeRequest(Operation operation, Components components, HandlerMethod method) {
        if (operation.getOperationId().equals("apply")) {
            operation.requestBody(new RequestBody()
                    .description("A YAML stream. JSON and multipart files work too.")
                    .content(text(YAML)));
        } else if (takes(method, ManifestParameters.class, FleetParameters.class)
                && method.hasMethodAnnotation(PostMapping.class)) {
            operation.requestBody(new RequestBody()
                    .description("The manifest, unless a parameter names it.")
                    .content(text(YAML)));
        } else if (operation.getOperationId().equals("reportCheck")) {
            operation.requestBody(new RequestBody().required(true).content(json(CheckReport.class, components)));
        } else if (operation.getOperationId().equals("putReceipt")) {
            operation.requestBody(new RequestBody().required(true).content(json(ReceiptReport.class, components)));
        }
    }

    static boolean takes(HandlerMethod method, Class<?>... options) {
        return Arrays.stream(method.getMethod().getParameterTypes()).anyMatch(Set.of(options)::contains);
    }

    static Content text(String mediaType) {
        return new Content().addMediaType(mediaType, new MediaType().schema(new StringSchema()));
    }

    private static Content json(Class<?> type, Components components) {
        return new Content().addMediaType(JSON, new MediaType().schema(schema(type, components)));
    }

    static Schema<?> schema(Class<?> type, Components components) {
        ResolvedSchema resolved = resolve(type);
        resolved.referencedSchemas.forEach(components::addSchemas);
        return resolved.schema;
    }

    private static ResolvedSchema resolve(Class<?> type) {
        return ModelConverters.getInstance(true).resolveAsResolvedSchema(new AnnotatedType(type).resolveAsRef(true));
    }
}
