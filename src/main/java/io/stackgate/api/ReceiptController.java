package io.stackgate.api;

import io.stackgate.document.Document;
import io.stackgate.document.Limits;
import io.stackgate.project.Caller;
import io.stackgate.project.Projects;
import io.stackgate.project.Role;
import io.stackgate.reconcile.Receipts;
import io.stackgate.reconcile.Report;
import io.stackgate.resource.Address;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Writing")
class ReceiptController {
    private final Projects projects;
    private final Receipts receipts;

    ReceiptController(Projects projects, Receipts receipts) {
        this.projects = projects;
        this.receipts = receipts;
    }

    @PutMapping(Routes.ENVIRONMENT + "/receipts/{*address}")
    @Operation(summary = "Report that a Unit has been delivered")
    Receipts.Recorded putReceipt(
            @PathVariable String project,
            @PathVariable String env,
            @PathVariable String address,
            @AuthenticationPrincipal Caller caller,
            HttpServletRequest request)
            throws IOException {
        caller.requireSomewhere(Role.RUNNER, project, env);
        Address unit = Routes.unit(Routes.address(address));
        Document body = Bodies.body(request).document(Limits.AUTHORED);
        return receipts.record(projects.get(project, caller), env, unit, body.as(Report.class), body, caller);
    }
}
