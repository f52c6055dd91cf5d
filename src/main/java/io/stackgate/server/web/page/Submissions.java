package io.stackgate.server.web.page;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.write.Certifier;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.ModelAndView;

/**
 * The two steps of every form that writes: a dry run that is shown, then the same write for real. The second step
 * sends what the first has pinned, so that it does what was shown or is refused.
 */
@Component
public record Submissions(WritePipeline pipeline) {

    /** A hidden field of the form that confirms. */
    record Field(String name, String value) {}

    /** Collects the fields that say the same operation again. */
    public static final class Fields {
        private final List<Field> list = new ArrayList<>();

        public Fields with(String name, @Nullable Object value) {
            (value instanceof List<?> values ? values.stream() : Stream.ofNullable(value))
                    .forEach(one -> list.add(new Field(name, one.toString())));
            return this;
        }
    }

    /** An operation with its revisions made exact. */
    public record Request(Operation operation, Fields fields) {}

    public static ModelAndView form(
            PageContext page, String template, String title, Function<WritePermissions, @Nullable String> whyNot) {
        EnvironmentState state = page.environment();
        WritePermissions permits = WritePermissions.of(page);
        return page.still(template, title)
                .addObject("whyNot", whyNot.apply(permits))
                .addObject("limit", permits.limit())
                .addObject("banner", Banner.of(page, state))
                .addObject("overrideFreeze", page.parameter("overrideFreeze"))
                .addObject("gated", state.environment().isGated())
                .addObject("target", page.links().below(template))
                .addObject("message", page.parameter("message"));
    }

    /** Answers with the form and its preview or refusal, or once something is written with the way to it. */
    public ModelAndView submit(PageContext page, ModelAndView form, Function<Snapshot, Request> read) {
        boolean confirmed = page.parameter("confirm") != null;
        boolean regenerate = page.parameter("regenerate") != null;
        form.addObject("regenerate", regenerate ? true : null);
        try {
            String message = page.message("message");
            String overrideFreeze = page.message("overrideFreeze");
            Request request = read.apply(page.project().latest());
            WriteResult result = pipeline.submit(
                    page.project(),
                    new Write(
                            page.links().environmentName(),
                            page.caller(),
                            request.operation,
                            !confirmed,
                            page.parameter("expectedRevision"),
                            message,
                            overrideFreeze,
                            regenerate));
            return switch (result.outcome()) {
                case PROPOSED -> PageContext.redirect(page.links().change(requireNonNull(result.change())));
                case COMMITTED -> PageContext.redirect(page.links().commit(requireNonNull(result.revision())));
                case UNCHANGED -> form.addObject("unchanged", true);
                case DRY_RUN ->
                    preview(
                            page,
                            form,
                            result,
                            request.fields
                                    .with("message", message)
                                    .with("overrideFreeze", overrideFreeze)
                                    .with("regenerate", regenerate ? true : null));
            };
        } catch (Problem refused) {
            Refusal.on(form, refused);
            if (refused.code() == ErrorCode.WOULD_REGENERATE) {
                form.addObject("regenerate", false);
            }
            return refused.members() instanceof Certifier.Refused found
                    ? form.addObject("found", NewFindings.of(found, page.links().environmentName()))
                    : form;
        }
    }

    private static ModelAndView preview(PageContext page, ModelAndView form, WriteResult dryRun, Fields fields) {
        if (dryRun.resources().isEmpty()) {
            return form.addObject("unchanged", true);
        }
        boolean blocking = page.environment().environment().policy().refusesNewFindings();
        fields.with("expectedRevision", dryRun.revision() == null ? Revision.NONE : dryRun.revision());
        return form.addObject("diff", DiffView.preview(dryRun))
                .addObject("warnings", dryRun.warnings())
                .addObject("unproven", dryRun.unproven())
                .addObject("releases", dryRun.releases())
                .addObject("found", NewFindings.of(dryRun, blocking))
                .addObject("fields", fields.list);
    }
}
