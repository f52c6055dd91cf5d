package io.stackgate.server.web.review;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.projection.RollbackProjection;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.outside.git.Commit;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.query.history.HistoryEntry;
import io.stackgate.query.history.PromotionChoices;
import io.stackgate.query.history.RollbackChoices;
import io.stackgate.server.web.page.LineWithFaults;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.server.web.page.Submissions;
import io.stackgate.server.web.page.WritePermissions;
import io.stackgate.workflow.app.RemoveApp;
import io.stackgate.workflow.review.ChangeLog;
import io.stackgate.workflow.write.Apply;
import io.stackgate.workflow.write.Delete;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Rollback;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The forms that promote, roll back, apply and remove. */
@Controller
@RequestMapping(
        path = PageLinks.ENVIRONMENT,
        method = {RequestMethod.GET, RequestMethod.POST})
record FormController(Submissions submissions) {
    private static final String PASTED = "pasted.yaml";

    /** A Stack or a direct Unit that can be ticked. */
    record Choice(String field, ResourceId root, boolean ticked) {}

    @RequestMapping("/promote")
    ModelAndView promote(PageContext page) {
        EnvironmentState state = page.environment();
        PromotionChoices choices = PromotionChoices.of(state);
        Promote asked = page.typed().areSent()
                ? new Promote(
                        page.typed().verbatim("from"),
                        page.parameters("file"),
                        page.parameter("partition"),
                        false,
                        page.parameter("specificationRevision"),
                        null,
                        null,
                        page.parameter("allowUnproven"))
                : choices.last();
        ModelAndView form = Submissions.form(
                        page,
                        "promote",
                        page.links().below("promote"),
                        "Promote to " + state.name(),
                        WritePermissions::promote)
                .addObject("sources", state.environment().allowedSources())
                .addObject("offered", choices.offered())
                .addObject("repeated", choices.repeated() && !page.typed().areSent())
                .addObject(
                        "others",
                        asked.files().stream()
                                .filter(file -> !choices.offered().contains(file))
                                .collect(joining("\n")))
                .addObject("branch", state.snapshot().refs().defaultBranch())
                .addObject("values", asked);
        return submissions.submit(page, form, step -> {
            if (asked.files().isEmpty()) {
                throw Problem.invalid("Choose at least one file or folder to promote.");
            }
            Snapshot snapshot = step.snapshot();
            String specification = step.pin(
                    "specification",
                    () -> snapshot.resolve(
                            "Specification revision",
                            requireNonNullElse(
                                    asked.specificationRevision(),
                                    snapshot.requireSourceHead().hex())));
            String source = snapshot.environment(asked.from())
                    .desiredRevision()
                    .map(head -> step.pin("source", () -> head))
                    .orElse(null);
            // A preview leaves the specification out if the user has, so that it is refused like any such request.
            return new Promote(
                    asked.from(),
                    asked.files(),
                    asked.partition(),
                    false,
                    asked.specificationRevision() != null || step.isConfirmed() ? specification : null,
                    source,
                    null,
                    page.message("allowUnproven"));
        });
    }

    @RequestMapping("/rollback")
    ModelAndView rollback(PageContext page, @RequestParam String to) {
        EnvironmentState state = page.environment();
        Commit commit = state.snapshot().objects().commit(state.pastDesired("to", to));
        RollbackChoices choices = RollbackChoices.of(state, commit.revision(), page.caller());
        List<String> stacks = page.parameters("stack");
        List<String> units = page.parameters("unit");
        Set<ResourceId> ticked = Stream.concat(
                        stacks.stream().map(ResourceId::stack),
                        units.stream().map(unit -> new ResourceId(Family.UNIT, unit)))
                .collect(toSet());
        ModelAndView form = Submissions.form(
                        page,
                        "rollback",
                        PageLinks.with(page.links().below("rollback"), "to", to),
                        "Roll " + state.name() + " back",
                        WritePermissions::rollback)
                .addObject("entry", HistoryEntry.of(commit, state, new ChangeLog(state.snapshot())))
                .addObject("impossible", choices.impossible())
                // What is ticked stays on offer, or the form would come to mean the whole environment.
                .addObject(
                        "choices",
                        Stream.concat(choices.possible().stream(), ticked.stream())
                                .distinct()
                                .sorted()
                                .map(root -> new Choice(
                                        root.family() == Family.STACK ? "stack" : "unit", root, ticked.contains(root)))
                                .toList());
        RollbackProjection.Added added = Stream.of(RollbackProjection.Added.values())
                .filter(answer -> answer.toString().equals(page.parameter("added")))
                .findFirst()
                .orElse(null);
        return submissions.submit(
                page,
                form,
                step -> new Rollback(
                        commit.revision().hex(), requireNonNullElse(page.message("reason"), ""), units, stacks, added));
    }

    @RequestMapping("/apply")
    ModelAndView apply(PageContext page) {
        // A template's digest covers its very bytes.
        String text = page.typed().verbatim(Submissions.DOCUMENTS);
        String revision = page.typed().areSent()
                ? page.parameter("sourceRevision")
                : page.snapshot().refs().defaultBranch();
        ModelAndView form = Submissions.form(
                        page,
                        "apply",
                        page.links().below("apply"),
                        "Apply to " + page.environment().name(),
                        WritePermissions::apply)
                .addObject("sourceRevision", revision);
        ModelAndView answer = submissions.submit(page, form, step -> {
            if (text.isBlank()) {
                throw Problem.invalid("Paste at least one StackTemplate, Stack or Unit.");
            }
            String exact = revision == null
                    ? null
                    : step.pin("source", () -> step.snapshot().resolve("Source revision", revision));
            return new Apply(
                    List.of(Apply.Sent.of(SourceFile.of(PASTED, text))),
                    List.of(),
                    exact,
                    page.parameter("partition"),
                    false);
        });
        return answer.getModel().get("refusal") instanceof Refusal refusal
                ? answer.addObject("marked", LineWithFaults.around(refusal.faults(), PASTED, text))
                : answer;
    }

    /** The Stack of an App stands for the App. */
    @RequestMapping("/remove")
    ModelAndView remove(PageContext page, @RequestParam String resource) {
        EnvironmentState state = page.environment();
        ResourceId root = ResourceId.parse(resource)
                .filter(id -> (id.family() == Family.STACK || id.family() == Family.UNIT)
                        && Address.parse(id.name()).isPresent())
                .filter(id -> state.desired().resource(id).isPresent()
                        || state.desired().directWait(id).isPresent())
                .orElseThrow(() ->
                        Problem.notFound("There is no %s in %s.".formatted(Wording.quote(resource), state.name())));
        boolean app = state.desired().isOfAnApp(root);
        String subject = app ? "App " + root.name() : root.toString();
        ModelAndView form = Submissions.form(
                        page,
                        "remove",
                        page.links().removal(root),
                        "Remove " + subject + " from " + state.name(),
                        WritePermissions::remove)
                .addObject("subject", subject)
                .addObject(
                        "subjectPage",
                        app ? page.links().app(root.name()) : page.links().resource(root))
                .addObject("isApp", app);
        return submissions.submit(
                page,
                form,
                step -> app
                        ? new RemoveApp(root.name())
                        : Delete.ofCurrent(root, step.environment().desired()));
    }
}
