package io.stackgate.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Project;
import io.stackgate.query.Columns;
import io.stackgate.query.DocumentQuery;
import io.stackgate.query.ListedDocument;
import io.stackgate.query.Page;
import io.stackgate.query.RenderedFiles;
import io.stackgate.query.ResourceList;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Paging;
import io.stackgate.server.api.exchange.ReplyHeader;
import io.stackgate.server.api.exchange.Routes;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping(Routes.ENVIRONMENT)
@Tag(name = "Reading")
class ResourceController {
    private static final String EVERY_ENVIRONMENT = "-";

    @GetMapping("/{selector}")
    @Operation(summary = "List the documents of a family, or of all; with - as the environment, across environments")
    ResponseEntity<Negotiated<ResourceList>> listResources(
            ApiContext api,
            @PathVariable String selector,
            @RequestParam @Nullable String partition,
            @RequestParam @Nullable String producer,
            @RequestParam @Nullable String search,
            @Valid @ParameterObject Paging paging,
            @ParameterObject PastStateParameters at) {
        List<EnvironmentState> states = states(api, at);
        List<Family> families = DocumentQuery.select(selector);
        Page<ListedDocument> page =
                new DocumentQuery(families, partition, producer, search, paging.after(), paging.size()).in(states);
        return Negotiated.of(
                        ResourceList.of(page.items()),
                        () -> Columns.text(
                                families, page.items(), api.environmentName().equals(EVERY_ENVIRONMENT)))
                .paged("after", page.next());
    }

    @GetMapping("/{selector}/{*address}")
    @Operation(summary = "Get a stored document; as YAML, its exact bytes. Across environments, a list")
    ResponseEntity<Negotiated<JsonNode>> getResource(
            ApiContext api,
            @PathVariable String selector,
            @PathVariable String address,
            @ParameterObject PastStateParameters at) {
        List<EnvironmentState> states = states(api, at);
        List<Family> families = DocumentQuery.select(selector);
        if (families.size() > 1) {
            throw Problem.notFound("An address belongs to one family. Use its selector in place of 'all'.");
        }
        ResourceId id = new ResourceId(families.get(0), Routes.address(address));
        if (api.environmentName().equals(EVERY_ENVIRONMENT)) {
            List<ListedDocument> found = states.stream()
                    .flatMap(state -> ListedDocument.find(state, id).stream())
                    .toList();
            return ResponseEntity.ok(Negotiated.of(
                    JsonMapper.shared().valueToTree(ResourceList.of(found)),
                    () -> Columns.text(families, found, true)));
        }
        ListedDocument listed = ListedDocument.require(states.get(0), id);
        return ResponseEntity.ok()
                .header(ReplyHeader.BLOB.field, listed.file().id().hex())
                .body(new Negotiated<>(
                        listed.document(), () -> Columns.text(families, List.of(listed), false), listed::bytes));
    }

    @GetMapping("/materialized/{*address}")
    @Operation(summary = "Get a Unit's rendered files; as YAML or text, one stream that kubectl can take")
    Negotiated<RenderedFiles> getMaterialized(
            ApiContext api, @PathVariable String address, @ParameterObject PastStateParameters at) {
        RenderedFiles files = RenderedFiles.of(at.of(api), new Address(Routes.address(address)));
        return Negotiated.of(files, files::stream).withYaml(() -> files.stream().getBytes(UTF_8));
    }

    /** Across environments, one that cannot be used is passed over: the list of environments shows its fault. */
    private static List<EnvironmentState> states(ApiContext api, PastStateParameters at) {
        if (!api.environmentName().equals(EVERY_ENVIRONMENT)) {
            return List.of(at.of(api));
        }
        Project project = api.project();
        if (at.isAsked()) {
            throw Problem.badRequest("A revision belongs to one environment. Name that in place of '-'.");
        }
        return project.recent().environments();
    }
}
