package io.stackgate.server.web.review;

import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.workflow.preview.Preview;
import io.stackgate.workflow.preview.PreviewText;
import io.stackgate.workflow.preview.Previews;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
record PreviewPageController(Previews previews) {
    private static final int LINES = 5000;

    @GetMapping(PageLinks.PROJECT + "/preview")
    ModelAndView preview(PageContext page, @RequestParam String revision) {
        // This gives the page the project's navigation.
        page.snapshot();
        Preview preview =
                page.project().read(snapshot -> previews.of(snapshot, snapshot.resolve("revision", revision)));
        return page.still("preview", "Preview of " + preview.revision().abbreviated())
                .addObject("preview", preview)
                .addObject("blocks", PreviewText.blocks(preview))
                .addObject("most", LINES);
    }
}
