package io.stackgate.server.api;

import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.model.resource.Address;
import io.stackgate.project.roles.Role;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.RequestBodies;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.run.Receipts;
import io.stackgate.workflow.run.RunnerReport;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.io.IOException;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Writing")
record ReceiptController(Receipts receipts) {

    @PutMapping(Routes.ENVIRONMENT + "/receipts/{*address}")
    @Operation(summary = "Report that a Unit has been delivered")
    Receipts.Recorded putReceipt(ApiContext api, @PathVariable String address) throws IOException {
        api.requireSomewhere(Role.RUNNER, api.environmentName());
        Address unit = Routes.unit(Routes.address(address));
        Document body = RequestBodies.body(api.request()).document(Limits.AUTHORED);
        return receipts.record(
                api.project(), api.environmentName(), unit, body.as(RunnerReport.class), body, api.caller());
    }
}
