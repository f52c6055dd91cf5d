package io.stackgate.server.web.composition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.composition.verdict.Verdict;
import io.stackgate.project.Snapshot;
import io.stackgate.query.Page;
import io.stackgate.server.web.page.Excerpt;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.workflow.assembly.Assembler;
import io.stackgate.workflow.assembly.Assembly;
import io.stackgate.workflow.assembly.ManifestFinder;
import io.stackgate.workflow.assembly.ManifestRequest;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.json.JsonMapper;

/** Stack manifests: those that the repository holds, and one with all that is found in it. */
@Controller
@RequestMapping(PageLinks.PROJECT + "/compositions")
record CompositionPageController(ManifestFinder finder, Assembler assembler) {

    @GetMapping
    ModelAndView list(PageContext page) {
        Snapshot snapshot = page.snapshot();
        Page<ManifestFinder.Found> listed = Page.of(
                finder.find(snapshot, ManifestFinder.Kind.STACK, page.parameter("after")),
                PageContext.PAGE_SIZE,
                ManifestFinder.Found::file);
        return page.live("compositions", "Compositions")
                .addObject("stacks", listed.items())
                .addObject("branch", snapshot.refs().defaultBranch())
                .addObject("api", StackManifest.API)
                .addObject("pager", page.pager(listed));
    }

    /** It does not update itself, since judging a stack may pull bundles and render charts. */
    @GetMapping("/stack")
    ModelAndView show(PageContext page) {
        Snapshot snapshot = page.snapshot();
        ManifestRequest subject = subject(page);
        try {
            Assembly assembly = assembler.read(snapshot, subject);
            Verdict verdict = assembly.verdict();
            Revision revision = assembly.revision().orElse(null);
            return view(page, subject, assembly.composition().name())
                    .addObject("view", CompositionView.of(assembly, verdict))
                    .addObject("gate", GateView.of(assembly, verdict))
                    .addObject("commit", revision)
                    .addObject(
                            "download",
                            subject.file() == null ? null : page.links().verdict(subject.file(), revision));
        } catch (Problem unreadable) {
            return Refusal.on(view(page, subject, requireNonNullElse(subject.file(), "Published stack")), unreadable);
        }
    }

    /** The fresh verdict, as the file to commit. */
    @GetMapping("/verdict")
    ResponseEntity<byte[]> verdict(PageContext page, @RequestParam String file) {
        Verdict verdict = assembler
                .read(page.snapshot(), new ManifestRequest(file, null, null, page.parameter("revision")))
                .verdict();
        return Excerpt.whole(
                YamlWriter.write(JsonMapper.shared().valueToTree(verdict)).getBytes(UTF_8));
    }

    private static ManifestRequest subject(PageContext page) {
        String file = page.parameter("file");
        String index = page.parameter("index");
        if ((file == null) == (index == null)) {
            throw Problem.badRequest(
                    "Name the stack in exactly one way: file=<path in the repository>, or index=oci://<repository>@<digest> for a published one.");
        }
        return new ManifestRequest(file, null, index, page.parameter("revision"));
    }

    private static ModelAndView view(PageContext page, ManifestRequest subject, String title) {
        return page.still(
                        "composition",
                        title,
                        PageLayout.Link.to("Compositions", page.links().compositions()))
                .addObject("subject", subject)
                .addObject("branch", page.snapshot().refs().defaultBranch());
    }
}
