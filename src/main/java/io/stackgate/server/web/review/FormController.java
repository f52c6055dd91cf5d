package io.stackgate.server.web.review;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.projection.RollbackProjection;
import io.stackgate.outside.git.Commit;
import io.stackgate.project.EnvironmentState;
import io.stackgate.query.history.HistoryEntry;
import io.stackgate.query.history.PromotionChoices;
import io.stackgate.server.web.page.LineWithFaults;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.server.web.page.Submissions;
import io.stackgate.server.web.page.WritePermissions;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.write.Apply;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Rollback;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The forms that promote, roll back and apply. */
@Controller
@RequestMapping(PageLinks.ENVIRONMENT)
record FormController(Submissions submissions) {
    private static final String PASTED = "pasted.yaml";

    @GetMapping("/promote")
    ModelAndView promoteForm(PageContext page) {
        PromotionChoices inputs = PromotionChoices.of(page.environment());
        return promotePage(page, inputs, inputs.last()).addObject("repeated", inputs.repeated());
    }

    @PostMapping("/promote")
    ModelAndView promote(PageContext page, @RequestParam String from) {
        List<String> files = page.parameters("file");
        String partition = page.parameter("partition");
        String specification = page.parameter("specificationRevision");
        String allowUnproven = page.parameter("allowUnproven");
        ModelAndView form = promotePage(
                page,
                PromotionChoices.of(page.environment()),
                new Promote(from, files, partition, false, specification, null, null, allowUnproven));
        return submissions.submit(page, form, snapshot -> {
            if (files.isEmpty()) {
                throw Problem.invalid("Choose at least one file or folder to promote.");
            }
            String exact = snapshot.resolve(
                            "Specification",
                            requireNonNullElse(
                                    specification, snapshot.requireSourceHead().hex()))
                    .hex();
            String source = Optional.ofNullable(page.parameter("sourceDesiredRevision"))
                    .or(() -> snapshot.environment(from).desiredRevision().map(Revision::hex))
                    .orElse(null);
            // A preview leaves the specification out if the user has, so that it is refused like any such request.
            return new Submissions.Request(
                    new Promote(
                            from,
                            files,
                            partition,
                            false,
                            specification == null ? null : exact,
                            source,
                            null,
                            page.message("allowUnproven")),
                    new Submissions.Fields()
                            .with("from", from)
                            .with("file", files)
                            .with("partition", partition)
                            .with("specificationRevision", exact)
                            .with("sourceDesiredRevision", source)
                            .with("allowUnproven", allowUnproven));
        });
    }

    @GetMapping("/rollback")
    ModelAndView rollbackForm(PageContext page, @RequestParam String to) {
        EnvironmentState state = page.environment();
        Commit commit = state.snapshot().objects().commit(state.pastDesired("to", to));
        return Submissions.form(page, "rollback", "Roll " + state.name() + " back", WritePermissions::rollback)
                .addObject("entry", HistoryEntry.of(commit, state, new ChangeLog(state.snapshot())))
                .addObject("reason", page.parameter("reason"))
                .addObject("added", page.parameter("added"))
                .addObject("stacks", String.join("\n", page.parameters("stack")))
                .addObject("units", String.join("\n", page.parameters("unit")));
    }

    @PostMapping("/rollback")
    ModelAndView rollback(
            PageContext page,
            @RequestParam String to,
            @RequestParam String reason,
            @RequestParam RollbackProjection.@Nullable Added added) {
        List<String> stacks = page.parameters("stack");
        List<String> units = page.parameters("unit");
        return submissions.submit(page, rollbackForm(page, to), snapshot -> {
            String why = requireNonNullElse(page.message("reason"), reason);
            String exact = snapshot.resolve("to", to).hex();
            return new Submissions.Request(
                    new Rollback(exact, why, units, stacks, added),
                    new Submissions.Fields()
                            .with("to", exact)
                            .with("reason", why)
                            .with("stack", stacks)
                            .with("unit", units)
                            .with("added", added));
        });
    }

    @GetMapping("/apply")
    ModelAndView applyForm(PageContext page) {
        return Submissions.form(page, "apply", "Apply to " + page.environment().name(), WritePermissions::apply)
                .addObject("partition", page.parameter("partition"))
                .addObject("sourceRevision", page.snapshot().refs().defaultBranch());
    }

    @PostMapping("/apply")
    ModelAndView apply(PageContext page, @RequestParam String documents) {
        // A browser sends CRLF whatever was pasted, and a template's digest covers its very bytes.
        String text = documents.replace("\r\n", "\n");
        String partition = page.parameter("partition");
        String revision = page.parameter("sourceRevision");
        ModelAndView form = applyForm(page).addObject("documents", text).addObject("sourceRevision", revision);
        ModelAndView answer = submissions.submit(page, form, snapshot -> {
            if (text.isBlank()) {
                throw Problem.invalid("Paste at least one StackTemplate, Stack or Unit.");
            }
            String exact = revision == null
                    ? null
                    : snapshot.resolve("Source revision", revision).hex();
            return new Submissions.Request(
                    new Apply(List.of(Apply.Sent.of(SourceFile.of(PASTED, text))), List.of(), exact, partition, false),
                    new Submissions.Fields()
                            .with("documents", text)
                            .with("partition", partition)
                            .with("sourceRevision", exact));
        });
        return answer.getModel().get("refusal") instanceof Refusal refusal
                ? answer.addObject("marked", LineWithFaults.around(refusal.faults(), PASTED, text))
                : answer;
    }

    private static ModelAndView promotePage(PageContext page, PromotionChoices inputs, Promote values) {
        EnvironmentState state = page.environment();
        return Submissions.form(page, "promote", "Promote to " + state.name(), WritePermissions::promote)
                .addObject("sources", state.environment().allowedSources())
                .addObject("offered", inputs.offered())
                .addObject(
                        "others",
                        values.files().stream()
                                .filter(file -> !inputs.offered().contains(file))
                                .collect(joining("\n")))
                .addObject("branch", state.snapshot().refs().defaultBranch())
                .addObject("values", values);
    }
}
