package io.stackgate.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.query.Columns;
import io.stackgate.query.DocumentQuery;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.Page;
import io.stackgate.query.RenderedFiles;
import io.stackgate.query.ResourceList;
import io.stackgate.server.api.exchange.Paging;
import io.stackgate.server.api.exchange.Replies;
import io.stackgate.server.api.exchange.ReplyHeader;
import io.stackgate.server.api.exchange.Returns;
import io.stackgate.server.api.exchange.Routes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Reading")
class ResourceController {
    private static final String EVERY_ENVIRONMENT = "-";

    private final Projects projects;

    ResourceController(Projects projects) {
        this.projects = projects;
    }

    @GetMapping("/{selector}")
    @Operation(summary = "List the documents of a family, or of all; with - as the environment, across environments")
    @Returns(ResourceList.class)
    ResponseEntity<Object> listResources(
            @PathVariable String project,
            @PathVariable String env,
            @PathVariable String selector,
            @RequestParam(required = false) @Nullable String partition,
            @RequestParam(required = false) @Nullable String producer,
            @RequestParam(required = false) @Nullable String search,
            @Valid @ParameterObject Paging paging,
            @ParameterObject PastStateParameters at,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request) {
        List<EnvironmentState> states = states(projects.get(project, caller), env, at);
        List<Family> families = DocumentQuery.select(selector);
        Page<ListedDocument> page =
                new DocumentQuery(families, partition, producer, search, paging.after(), paging.size()).in(states);
        return Replies.of(
                Replies.paged(request, "after", page.next()),
                request,
                ResourceList.of(page.items()),
                () -> Columns.text(families, page.items(), env.equals(EVERY_ENVIRONMENT)));
    }

    @GetMapping("/{selector}/{*address}")
    @Operation(summary = "Get a stored document; as YAML, its exact bytes. Across environments, a list")
    @Returns(value = JsonNode.class, headers = ReplyHeader.BLOB)
    ResponseEntity<Object> getResource(
            @PathVariable String project,
            @PathVariable String env,
            @PathVariable String selector,
            @PathVariable String address,
            @ParameterObject PastStateParameters at,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request) {
        List<EnvironmentState> states = states(projects.get(project, caller), env, at);
        List<Family> families = DocumentQuery.select(selector);
        if (families.size() > 1) {
            throw Problem.notFound("An address belongs to one family. Use its selector in place of 'all'.");
        }
        ResourceId id = new ResourceId(families.get(0), Routes.address(address));
        if (env.equals(EVERY_ENVIRONMENT)) {
            List<ListedDocument> found = states.stream()
                    .flatMap(state -> ListedDocument.find(state, id).stream())
                    .toList();
            return Replies.of(request, ResourceList.of(found), () -> Columns.text(families, found, true));
        }
        ListedDocument listed = ListedDocument.require(states.get(0), id);
        ResponseEntity.BodyBuilder reply = ResponseEntity.ok()
                .header(ReplyHeader.BLOB.field, listed.file().id().hex());
        return Replies.form(request) == Replies.Form.YAML
                ? reply.contentType(MediaType.APPLICATION_YAML).body(listed.bytes())
                : Replies.of(reply, request, listed.document(), () -> Columns.text(families, List.of(listed), false));
    }

    @GetMapping("/materialized/{*address}")
    @Operation(summary = "Get a Unit's rendered files; as YAML or text, one stream that kubectl can take")
    @Returns(value = RenderedFiles.class, yaml = "The files as one stream.")
    ResponseEntity<Object> getMaterialized(
            @PathVariable String project,
            @PathVariable String env,
            @PathVariable String address,
            @ParameterObject PastStateParameters at,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request) {
        RenderedFiles files =
                RenderedFiles.of(at.of(projects.get(project, caller), env), new Address(Routes.address(address)));
        return Replies.form(request) == Replies.Form.YAML
                ? ResponseEntity.ok()
                        .contentType(MediaType.APPLICATION_YAML)
                        .body(files.stream().getBytes(UTF_8))
                : Replies.of(request, files, files::stream);
    }

    /** Across environments, one that cannot be used is passed over: the list of environments shows its fault. */
    private static List<EnvironmentState> states(Project project, String env, PastStateParameters at) {
        if (!env.equals(EVERY_ENVIRONMENT)) {
            return List.of(at.of(project, env));
        }
        if (at.isAsked()) {
            throw Problem.badRequest("A revision belongs to one environment. Name that in place of '-'.");
        }
        return project.recent().environments();
    }
}
