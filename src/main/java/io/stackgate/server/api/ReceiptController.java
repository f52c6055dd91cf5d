package io.stackgate.server.api;

import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.model.resource.Address;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.RequestBodies;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.run.Receipts;
import io.stackgate.workflow.run.RunnerReport;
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
        Document body = RequestBodies.body(request).document(Limits.AUTHORED);
        return receipts.record(projects.get(project, caller), env, unit, body.as(RunnerReport.class), body, caller);
    }
}
