package io.stackgate.server.api;

import io.stackgate.project.Snapshot;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.preview.Preview;
import io.stackgate.workflow.preview.PreviewText;
import io.stackgate.workflow.preview.Previews;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.Optional;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Apps")
record PreviewController(Previews previews) {
    @PostMapping(Routes.PROJECT + "/preview")
    @Operation(summary = "Validate a commit, and show what it would change in each environment. It writes nothing")
    Negotiated<Preview> preview(ApiContext api, @RequestParam String revision) {
        Snapshot snapshot = api.project().latest();
        Preview preview = previews.of(snapshot, snapshot.resolve("revision", revision));
        return Negotiated.of(preview, () -> PreviewText.plain(preview));
    }

    @Hidden
    @PostMapping(path = Routes.PROJECT + "/preview", headers = "Accept=text/markdown")
    String inMarkdown(ApiContext api, @RequestParam String revision) {
        return PreviewText.markdown(preview(api, revision).value(), Integer.MAX_VALUE, Optional.empty());
    }
}
