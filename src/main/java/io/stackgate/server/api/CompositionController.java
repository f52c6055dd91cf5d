package io.stackgate.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.model.composition.certify.Certification;
import io.stackgate.model.composition.verdict.ArmedGate;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.ApiContext;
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
import jakarta.validation.Valid;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.util.MimeTypeUtils;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
@RequestMapping(Routes.PROJECT + "/compositions")
@Tag(name = "Composing")
record CompositionController(Assembler assembler, WritePipeline pipeline) {

    @PostMapping("/certify")
    @Operation(summary = "Judge a stack manifest")
    Negotiated<Certification> certify(ApiContext api, @ParameterObject ManifestParameters manifest) {
        Certification certification = read(api, manifest).certify().require();
        return Negotiated.of(certification, () -> CompositionText.of(certification));
    }

    @PostMapping("/verdict")
    @Operation(summary = "Work out the eight-check verdict, to be committed beside the stack")
    Negotiated<Verdict> verdict(ApiContext api, @ParameterObject ManifestParameters manifest) {
        Verdict verdict = read(api, manifest).verdict();
        return Negotiated.of(verdict, () -> CompositionText.of(verdict))
                .withYaml(() -> YamlWriter.write(JsonMapper.shared().valueToTree(verdict))
                        .getBytes(UTF_8));
    }

    @PostMapping("/gate")
    @Operation(summary = "Hold a stack to its committed verdict")
    Negotiated<ArmedGate> gate(ApiContext api, @ParameterObject ManifestParameters manifest) {
        ArmedGate gate = read(api, manifest).gate().require();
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
            ApiContext api,
            @ParameterObject ManifestParameters manifest,
            @RequestParam @Nullable String out,
            @RequestParam(defaultValue = "false") boolean wired,
            @RequestParam(defaultValue = "false") boolean allowSecrets) {
        if (out != null) {
            Publisher.Released released =
                    new Publisher(api.project(), api.caller(), out, allowSecrets).release(read(api, manifest), wired);
            return ResponseEntity.ok(Negotiated.of(SandboxResult.of(released), () -> released.release() + "\n"));
        }
        Assembly assembly = read(api, manifest);
        assembly.certify().require();
        DestinationlessRender sandbox = DestinationlessRender.of(assembly.composition(), wired);
        List<MediaType> accepted =
                new ArrayList<>(MediaType.parseMediaTypes(api.request().getHeader(HttpHeaders.ACCEPT)));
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
            ApiContext api,
            @ParameterObject ManifestParameters manifest,
            @RequestParam String to,
            @RequestParam(defaultValue = "false") boolean allowSecrets) {
        Publisher.Published published =
                new Publisher(api.project(), api.caller(), to, allowSecrets).publish(read(api, manifest));
        return Negotiated.of(published, () -> published.index() + "\n");
    }

    @PostMapping("/upload")
    @Operation(summary = "Certify a stack, and apply it to an environment as a StackTemplate and a Stack")
    ResponseEntity<Negotiated<WriteResult>> upload(
            ApiContext api,
            @ParameterObject ManifestParameters manifest,
            @RequestParam String environment,
            @RequestParam @Nullable String partition,
            @RequestParam(required = false) List<String> set,
            @RequestParam @Nullable String kubeContext,
            @RequestParam(defaultValue = "false") boolean allowSecrets,
            @Valid @ParameterObject WriteOptions options) {
        api.requireSomewhere(Role.SUBMITTER, environment);
        StackUpload upload = read(api, manifest).upload(partition, api.repeated("set"), kubeContext, allowSecrets);
        return WriteReplies.of(api, pipeline.submit(api.project(), options.of(environment, api.caller(), upload)));
    }

    private Assembly read(ApiContext api, ManifestParameters manifest) {
        return assembler.read(api.project().latest(), manifest.of(api));
    }
}
