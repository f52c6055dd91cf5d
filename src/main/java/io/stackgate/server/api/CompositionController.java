package io.stackgate.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.Finding;
import io.stackgate.model.composition.SandboxRender;
import io.stackgate.model.composition.StackBase;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.ArmedGate;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.KnownParameters;
import io.stackgate.server.api.exchange.Replies;
import io.stackgate.server.api.exchange.Returns;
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
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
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
    private static final MediaType YAML = new MediaType(MediaType.APPLICATION_YAML, UTF_8);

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
    @Returns(Certification.class)
    ResponseEntity<Object> certify(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        Certification certification =
                read(project, manifest, caller, request).certify().require();
        return Replies.of(request, certification, () -> CompositionText.of(certification));
    }

    @PostMapping("/verdict")
    @Operation(summary = "Work out the eight-check verdict, to be committed beside the stack")
    @Returns(Verdict.class)
    ResponseEntity<Object> verdict(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        Verdict verdict = read(project, manifest, caller, request).verdict();
        return Replies.form(request) == Replies.Form.YAML
                ? ResponseEntity.ok()
                        .contentType(YAML)
                        .body(YamlWriter.write(JsonMapper.shared().valueToTree(verdict)))
                : Replies.of(request, verdict, () -> CompositionText.of(verdict));
    }

    @PostMapping("/gate")
    @Operation(summary = "Hold a stack to its committed verdict")
    @Returns(ArmedGate.class)
    ResponseEntity<Object> gate(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        ArmedGate gate = read(project, manifest, caller, request).gate().require();
        return Replies.of(
                request,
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
    @Returns(value = SandboxResult.class, yaml = "The objects as a stream. With out, the same members as in JSON.")
    ResponseEntity<Object> sandbox(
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
            return Replies.of(request, SandboxResult.of(released), () -> released.release() + "\n");
        }
        Assembly assembly = read(project, manifest, caller, request);
        assembly.certify().require();
        SandboxRender sandbox = SandboxRender.of(assembly.composition(), wired);
        return Replies.namesJson(request)
                ? ResponseEntity.ok().contentType(MediaType.APPLICATION_JSON).body(SandboxResult.of(sandbox))
                : ResponseEntity.ok().contentType(YAML).body(CompositionText.of(sandbox));
    }

    @PostMapping("/publish")
    @Operation(summary = "Push a certified stack as an OCI index of its components' bundles")
    @Returns(Publisher.Published.class)
    ResponseEntity<Object> publish(
            @PathVariable String project,
            @ParameterObject ManifestParameters manifest,
            @RequestParam String to,
            @RequestParam(defaultValue = "false") boolean allowSecrets,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException, ServletException {
        Publisher.Published published = new Publisher(projects.get(project, caller), caller, to, allowSecrets)
                .publish(read(project, manifest, caller, request));
        return Replies.of(request, published, () -> published.index() + "\n");
    }

    @PostMapping("/upload")
    @Operation(summary = "Certify a stack, and apply it to an environment as a StackTemplate and a Stack")
    @Returns(WriteResult.class)
    ResponseEntity<Object> upload(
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
        Assembly assembly = read(project, manifest, caller, request);
        List<String> warnings =
                assembly.certify().require().findings().map(Finding::message).toList();
        assembly.composition().wiring().requireValues();
        StackUpload upload = new StackUpload(
                List.of(StackBase.of(assembly.composition(), allowSecrets)),
                assembly.revision().orElse(null),
                partition,
                List.of(),
                overrides(KnownParameters.repeated(request, "set")),
                kubeContext,
                null,
                false,
                warnings);
        return WriteReplies.of(
                project,
                pipeline.submit(projects.get(project, caller), options.of(environment, caller, upload)),
                request);
    }

    private static Map<String, String> overrides(List<String> given) {
        Map<String, String> overrides = new TreeMap<>();
        for (String pair : given) {
            String[] parts = pair.split("=", 2);
            if (parts.length < 2 || overrides.put(StackBase.parameterFor(parts[0]), parts[1]) != null) {
                throw Problem.badRequest(
                        "Write each override once, as set=<name>=<value>, such as set=region=eu-west-1.");
            }
        }
        return overrides;
    }

    private Assembly read(String project, ManifestParameters manifest, Caller caller, HttpServletRequest request)
            throws IOException, ServletException {
        return assembler.read(projects.get(project, caller).latest(), manifest.subject(request));
    }
}
