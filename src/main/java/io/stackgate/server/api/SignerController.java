package io.stackgate.server.api;

import io.stackgate.project.Projects;
import io.stackgate.server.api.exchange.Negotiated;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Projects")
class SignerController {
    private final Projects projects;

    SignerController(Projects projects) {
        this.projects = projects;
    }

    @GetMapping("/api/v1/allowed-signers")
    @Operation(summary = "Get the keys that sign the service's commits, as Git's allowed-signers file")
    ResponseEntity<String> getAllowedSigners() {
        return ResponseEntity.ok().contentType(Negotiated.TEXT).body(projects.allowedSigners());
    }
}
