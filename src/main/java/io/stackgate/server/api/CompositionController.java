package io.stackgate.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.ArmedGate;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.KnownParameters;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.assembly.Assembler;
import io.stackgate.workflow.assembly.Assembly;
import io.stackgate.workflow.assembly.Publisher;
import io.stackgate.workflow.write.StackUpload;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.validation.Valid;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.util.MimeTypeUtils;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping(Routes.PROJECT + "/compositions")
@Tag(name = "Composing")
class CompositionController {

    private final Projects projects;
    private final Assembler assembler;
    private final WritePipeline pipeline;

    CompositionController(Projects projects, Assembler assembler, WritePipeline pipeline) {
        this.pipeline = pipeline;
        this.projects = projects;
        this.assembler = assembler;
    }

    @PostMapping("/certify")
    @Operation(summary = "Judge a stack manifest")
    Negotiated<Certification> certify(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        Certification certification =
                read(project, manifest, caller, request).certify().require();
        return Negotiated.of(certification, () -> CompositionText.of(certification));
    }

    @PostMapping("/verdict")
    @Operation(summary = "Work out the eight-check verdict, to be committed beside the stack")
    Negotiated<Verdict> verdict(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        Verdict verdict = read(project, manifest, caller, request).verdict();
        return Negotiated.of(verdict, () -> CompositionText.of(verdict))
                .withYaml(() -> YamlWriter.write(JsonMapper.shared().valueToTree(verdict))
                        .getBytes(UTF_8));
    }

    @PostMapping("/gate")
    @Operation(summary = "Hold a stack to its committed verdict")
    Negotiated<ArmedGate> gate(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        ArmedGate gate = read(project, manifest, caller, request).gate().require();
        return Negotiated.of(
                gate,
                () -> "passed: %s accepted, %d resolved\n"
                        .formatted(
                                Wording.count(gate.accepted(), "finding"),
                                gate.resolved().size()));
    }

    @PostMapping("/sandbox")
    @Operation(
            summary = "Render a certified stack in plane order",
            description =
                    "The reply is a YAML stream, unless the request accepts application/json by name. With out, the render is pushed, and the reply says where to.")
    ResponseEntity<Negotiated<SandboxResult>> sandbox(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @RequestParam(required = false) @Nullable String out,
            @RequestParam(defaultValue = "false") boolean wired,
            @RequestParam(defaultValue = "false") boolean allowSecrets,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        if (out != null) {
            Publisher.Released released = new Publisher(projects.get(project, caller), caller, out, allowSecrets)
                    .release(read(project, manifest, caller, request), wired);
            return ResponseEntity.ok(Negotiated.of(SandboxResult.of(released), () -> released.release() + "\n"));
        }
        Assembly assembly = read(project, manifest, caller, request);
        assembly.certify().require();
        DestinationlessRender sandbox = DestinationlessRender.of(assembly.composition(), wired);
        List<MediaType> accepted = new ArrayList<>(MediaType.parseMediaTypes(request.getHeader(HttpHeaders.ACCEPT)));
        MimeTypeUtils.sortBySpecificity(accepted);
        boolean json = accepted.stream()
                .filter(type -> type.getQualityValue() > 0)
                .limit(1)
                .anyMatch(MediaType.APPLICATION_JSON::equalsTypeAndSubtype);
        Supplier<String> stream = () -> CompositionText.of(sandbox);
        return ResponseEntity.ok()
                .contentType(json ? MediaType.APPLICATION_JSON : MediaType.APPLICATION_YAML)
                .body(Negotiated.of(SandboxResult.of(sandbox), stream)
                        .withYaml(() -> stream.get().getBytes(UTF_8)));
    }

    @PostMapping("/publish")
    @Operation(summary = "Push a certified stack as an OCI index of its components' bundles")
    Negotiated<Publisher.Published> publish(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @RequestParam String to,
            @RequestParam(defaultValue = "false") boolean allowSecrets,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        Publisher.Published published = new Publisher(projects.get(project, caller), caller, to, allowSecrets)
                .publish(read(project, manifest, caller, request));
        return Negotiated.of(published, () -> published.index() + "\n");
    }

    @PostMapping("/upload")
    @Operation(summary = "Certify a stack, and apply it to an environment as a StackTemplate and a Stack")
    ResponseEntity<Negotiated<WriteResult>> upload(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @RequestParam String environment,
            @RequestParam(required = false) @Nullable String partition,
            @RequestParam(required = false) List<String> set,
            @RequestParam(required = false) @Nullable String kubeContext,
            @RequestParam(defaultValue = "false") boolean allowSecrets,
            @Valid @ParameterObject WriteOptions options,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        caller.requireSomewhere(Role.SUBMITTER, project, environment);
        StackUpload upload = read(project, manifest, caller, request)
                .upload(partition, KnownParameters.repeated(request, "set"), kubeContext, allowSecrets);
        return WriteReplies.of(
                project, pipeline.submit(projects.get(project, caller), options.of(environment, caller, upload)));
    }

    private Assembly read(String project, ManifestParameters manifest, Caller caller, HttpServletRequest request)
            throws IOException, ServletException {
        return assembler.read(projects.get(project, caller).latest(), manifest.subject(request));
    }
}
