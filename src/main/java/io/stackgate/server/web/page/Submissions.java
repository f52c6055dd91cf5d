package io.stackgate.server.web.page;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Role;
import io.stackgate.server.security.Draft;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.Forecast;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.node.ObjectNode;

/**
 * The two steps of every form that writes: a dry run that is shown, then the same write for real. Both send the one
 * form. The second counts only while that says what was previewed, and it uses the revisions that the preview has pinned.
 */
@Component
public record Submissions(WritePipeline pipeline) {
    /** The field that binds a confirmation to its preview: a digest of the form, then what tells one preview from the next. */
    public static final String PREVIEWED = "previewed";

    /** The one field in which the order of lines and their spaces matter. */
    public static final String DOCUMENTS = "documents";

    private static final String PIN = "pinned.";

    /** These have no bearing on a preview. */
    private static final Set<String> UNBOUND =
            Set.of(PREVIEWED, Draft.TOKEN, Draft.PARAMETER, "confirm", "message", "reason");

    /** One of the two steps, for whoever reads the form. */
    public static final class Step {
        private final PageContext page;
        private final boolean confirmed;
        private final Snapshot snapshot;
        private final Map<String, String> pins = new TreeMap<>();

        private Step(PageContext page, boolean confirmed) {
            this.page = page;
            this.confirmed = confirmed;
            snapshot = page.project().latest();
        }

        public Snapshot snapshot() {
            return snapshot;
        }

        public EnvironmentState environment() {
            return snapshot.environment(page.links().environmentName());
        }

        public boolean isConfirmed() {
            return confirmed;
        }

        /** The value as it is now for a preview, and as it was then for its confirmation. */
        public String pin(String name, Supplier<Object> now) {
            return pins.computeIfAbsent(
                    PIN + name,
                    field -> Optional.ofNullable(page.parameter(field))
                            .filter(unused -> confirmed)
                            .orElseGet(() -> now.get().toString()));
        }
    }

    /** {@code target} is the form's own address. */
    public static ModelAndView form(
            PageContext page,
            String template,
            String target,
            String title,
            Function<WritePermissions, @Nullable String> whyNot) {
        WritePermissions permits = WritePermissions.of(page);
        return page.still(template, title)
                .addObject("whyNot", whyNot.apply(permits))
                .addObject("limit", permits.limit())
                .addObject("banner", Banner.of(page, page.environment()))
                .addObject("target", target)
                .addObject("regenerates", page.parameter("regenerate") != null);
    }

    /** Answers with the form and its preview or refusal, if it has been sent, or once something is written with the way to it. */
    public ModelAndView submit(PageContext page, ModelAndView form, Function<Step, Operation> read) {
        FormValues typed = page.typed();
        Optional<Problem> earlier = typed.refusal();
        if (!typed.areSent() || earlier.isPresent()) {
            return earlier.map(refused -> explain(page, form, refused)).orElse(form);
        }
        boolean pressed = typed.get("confirm") != null;
        String digest = digestOf(typed);
        boolean asPreviewed = typed.verbatim(PREVIEWED).startsWith(digest);
        boolean confirmed = pressed && asPreviewed && typed.arePosted();
        if (!confirmed && typed.becomeADraft()) {
            // The page that the browser is sent to makes the dry run.
            return form;
        }
        form.addObject("edited", pressed && !asPreviewed);
        try {
            Step step = new Step(page, confirmed);
            page.caller().requireSomewhere(Role.SUBMITTER, step.environment().scope());
            Write write = new Write(
                    page.links().environmentName(),
                    page.caller(),
                    read.apply(step),
                    !confirmed,
                    step.pin(
                            "head",
                            () -> step.environment()
                                    .desiredRevision()
                                    .map(Revision::hex)
                                    .orElse(Revision.NONE)),
                    page.message("message"),
                    page.message("overrideFreeze"),
                    typed.get("regenerate") != null);
            if (confirmed) {
                return lead(page, form, pipeline.submit(page.project(), write));
            }
            step.pins.put(PREVIEWED, digest + UUID.randomUUID());
            Forecast forecast = page.project()
                    .perform(
                            write.operation().type(),
                            () -> pipeline.forecast(step.snapshot, write),
                            seen -> seen.dryRun().outcome());
            return preview(page, form, forecast).addObject("pins", step.pins);
        } catch (Problem refused) {
            return explain(page, Refusal.on(form, refused), refused);
        }
    }

    private static String digestOf(FormValues typed) {
        ObjectNode shown = Nodes.object();
        typed.names()
                .filter(name -> !UNBOUND.contains(name)
                        && !name.startsWith(PIN)
                        && !typed.lines(name).isEmpty())
                .sorted()
                .forEach(name -> shown.set(
                        name,
                        Nodes.strings(
                                name.equals(DOCUMENTS)
                                        ? List.of(typed.verbatim(name))
                                        : new TreeSet<>(typed.lines(name)))));
        return Digest.of(shown).hex();
    }

    private static ModelAndView lead(PageContext page, ModelAndView form, WriteResult result) {
        return switch (result.outcome()) {
            case PROPOSED -> PageContext.redirect(page.links().change(requireNonNull(result.change())));
            case COMMITTED -> PageContext.redirect(page.links().commit(requireNonNull(result.revision())));
            case UNCHANGED, DRY_RUN -> form.addObject("unchanged", true);
        };
    }

    private static ModelAndView explain(PageContext page, ModelAndView form, Problem refused) {
        if (refused.code() == ErrorCode.WOULD_REGENERATE) {
            form.addObject("regenerates", true);
        }
        return refused.members() instanceof Certifier.Refused found
                ? form.addObject("found", NewFindings.of(found, page.links().environmentName()))
                : form;
    }

    private static ModelAndView preview(PageContext page, ModelAndView form, Forecast forecast) {
        WriteResult dryRun = forecast.dryRun();
        if (dryRun.resources().isEmpty()) {
            return form.addObject("unchanged", true);
        }
        Confirmation confirmation = Confirmation.of(forecast);
        boolean blocking = page.environment().environment().policy().refusesNewFindings();
        return form.addObject("diff", DiffView.preview(dryRun))
                .addObject(
                        "warnings",
                        dryRun.warnings().stream()
                                .filter(warning -> !confirmation.obstacles().contains(warning))
                                .toList())
                .addObject("unproven", dryRun.unproven())
                .addObject("releases", dryRun.releases())
                .addObject("found", NewFindings.of(dryRun, blocking))
                .addObject("confirmation", confirmation);
    }
}
