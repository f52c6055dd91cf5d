package io.stackgate.server.api.openapi;

import static java.util.Objects.requireNonNull;

import io.stackgate.server.api.exchange.DiffPaging;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Paging;
import io.stackgate.server.api.exchange.ReplyHeader;
import io.stackgate.workflow.fleet.FleetResult;
import io.stackgate.workflow.write.WriteResult;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.method.HandlerMethod;

/** Describes the successful replies of one operation: each status, with its forms and its headers. */
record ApiReplies(Operation operation, HandlerMethod method, Components components) {
    private static final Map<String, ReplyHeader> OWN_HEADERS =
            Map.of("getResource", ReplyHeader.BLOB, "getChangeDiff", ReplyHeader.REVISION);
    private static final Map<String, String> OWN_YAML = Map.of(
            "sandbox",
            "The objects as a stream. With out, the same members as in JSON.",
            "getMaterialized",
            "The files as one stream.");

    void describe() {
        ResolvableType returned = ResolvableType.forMethodReturnType(method.getMethod());
        ResolvableType body = returned.toClass() == ResponseEntity.class ? returned.getGeneric(0) : returned;
        Class<?> value = body.as(Negotiated.class).getGeneric(0).toClass();
        Supplier<Content> forms =
                body.toClass() == Negotiated.class ? () -> negotiated(value) : declared(body.toClass());
        ApiResponse done = reply("200", "Done.", forms);
        Optional.ofNullable(OWN_HEADERS.get(operation.getOperationId())).ifPresent(header -> add(done, header));
        if (value == WriteResult.class) {
            add(reply("202", "Proposed: it waits for review as a Change.", forms), ReplyHeader.LOCATION);
        } else if (value == FleetResult.class) {
            reply("202", "Proposed: a cluster's part waits for review as a Change.", forms);
        } else if (operation.getOperationId().equals("startRun")) {
            add(done, ReplyHeader.LOCATION);
            add(reply("202", "Started: it has not ended yet.", forms), ReplyHeader.LOCATION);
        } else if (operation.getOperationId().equals("makeRelease")) {
            add(reply("201", "Created.", forms), ReplyHeader.LOCATION);
        } else if (operation.getOperationId().equals("putProject")) {
            reply("201", "Created.", forms);
        }
        if (ApiDocument.takes(method, Paging.class, DiffPaging.class)) {
            add(done, ReplyHeader.LINK);
        }
        if (method.hasMethodAnnotation(GetMapping.class) && isOfAProject()) {
            add(done, ReplyHeader.MIRROR_AGE);
        }
    }

    /** Where the method's type says what it returns, springdoc has described that, as JSON. */
    private Supplier<Content> declared(Class<?> body) {
        if (body == String.class || body == byte[].class) {
            return () -> ApiDocument.text(ApiDocument.TEXT);
        }
        Content found = requireNonNull(operation.getResponses().get("200")).getContent();
        Schema<?> value = requireNonNull(found.get(ApiDocument.JSON)).getSchema();
        return () -> forms(value, value);
    }

    private Content negotiated(Class<?> type) {
        Schema<?> value = ApiDocument.schema(type, components);
        String yaml = OWN_YAML.get(operation.getOperationId());
        return forms(value, yaml == null ? value : new JsonSchema().description(yaml))
                .addMediaType(ApiDocument.TEXT, new MediaType().schema(new StringSchema()));
    }

    /** JSON comes first, since a generated client reads the first form, and asks for them in this order. */
    private static Content forms(Schema<?> json, Schema<?> yaml) {
        return new Content()
                .addMediaType(ApiDocument.JSON, new MediaType().schema(json))
                .addMediaType(ApiDocument.YAML, new MediaType().schema(yaml));
    }

    private ApiResponse reply(String status, String description, Supplier<Content> forms) {
        ApiResponse reply = new ApiResponse().description(description).content(forms.get());
        operation.getResponses().addApiResponse(status, reply);
        return reply;
    }

    private void add(ApiResponse reply, ReplyHeader header) {
        components.addHeaders(
                header.field, new Header().description(header.description).schema(new StringSchema()));
        reply.addHeaderObject(header.field, new Header().$ref(header.field));
    }

    private boolean isOfAProject() {
        return Stream.ofNullable(operation.getParameters())
                .flatMap(List::stream)
                .anyMatch(parameter -> parameter.getName().equals("project"));
    }
}
