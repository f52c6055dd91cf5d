package io.stackgate.server.web.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.query.Page;
import io.stackgate.query.PromotionOrder;
import io.stackgate.query.audit.AuditEvent;
import io.stackgate.query.audit.AuditFilter;
import io.stackgate.query.audit.AuditTrail;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.servlet.ModelAndView;

@Controller
record AuditPageController(AuditTrail trail) {
    private static final int MOST_IN_A_FILE = 10_000;

    @GetMapping(PageLinks.PROJECT + "/audit")
    ModelAndView audit(PageContext page) {
        List<String> environments = PromotionOrder.of(page.snapshot());
        Page<AuditEvent> found =
                trail.page(page.project(), filterOf(page), page.parameter("after"), PageContext.PAGE_SIZE);
        return page.live("audit", "Audit")
                .addObject("events", found.items())
                .addObject("pager", page.pager(found))
                .addObject("environments", environments)
                .addObject("types", AuditEvent.Type.values())
                .addObject("csv", page.here("after", null).replaceFirst("/audit(?=\\?|$)", "/audit.csv"));
    }

    @GetMapping(PageLinks.PROJECT + "/audit.csv")
    ResponseEntity<String> download(PageContext page) {
        Page<AuditEvent> found = trail.page(page.snapshot().project(), filterOf(page), null, MOST_IN_A_FILE);
        if (found.next() != null) {
            throw new Problem(
                    ErrorCode.TOO_LARGE,
                    "More than 10,000 events match, and a file with only some would mislead. Go back, and choose a shorter time.");
        }
        return ResponseEntity.ok()
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=audit.csv")
                .contentType(new MediaType("text", "csv", UTF_8))
                .body(AuditEvent.csv(found.items()));
    }

    private static AuditFilter filterOf(PageContext page) {
        return AuditFilter.of(
                page.parameter("since"),
                page.parameter("until"),
                page.parameter("person"),
                page.parameter("environment"),
                page.parameter("resource"),
                page.parameters("type"));
    }
}
