package io.stackgate.model.projection;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.stackgate.base.document.Document;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.state.DesiredState;
import io.stackgate.model.state.IndexQuery;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Applies a submission: the supplied roots and the Stacks of supplied templates are resolved, and all else is carried.
 */
public final class SubmissionApplier {
    private final ProjectionScope scope;
    private final DesiredState desired;
    private final Submission submission;
    private final ApplyOptions options;
    private final Projector projector;
    private final Map<String, TemplateAcquisition.Acquired> templates = new TreeMap<>();
    private final Set<ResourceId> omitted = new TreeSet<>();
    private final Map<Optional<Promotion>, ProjectionContext> contexts = new HashMap<>();

    private SubmissionApplier(ProjectionScope scope, Submission submission, ApplyOptions options) {
        this.scope = scope;
        this.desired = scope.desired();
        this.submission = submission;
        this.options = options;
        this.projector = new Projector(scope);
    }

    public static Projected apply(ProjectionScope scope, Submission submission, ApplyOptions options) {
        return new SubmissionApplier(scope, submission, options).run();
    }

    private Projected run() {
        Faults faults = projector.faults();
        submission.faults().forEach(faults::add);
        if (options.promotion() != null) {
            projector.edit().put(options.promotion());
        }
        if (options.partition() != null && options.release() == null) {
            Stream<ResourceId> waiting = desired.blocks().keySet().stream()
                    .map(Address::id)
                    .filter(unit -> desired.directWait(unit).isPresent()
                            && desired.partitionOf(unit).equals(Optional.of(options.partition())));
            Stream.concat(desired.select(IndexQuery.partition(options.partition())).stream(), waiting)
                    .filter(submission::omits)
                    .filter(root -> !desired.isOfAnApp(root))
                    .forEach(omitted::add);
            omitted.forEach(projector::delete);
            for (String file : omitted.isEmpty() ? List.<String>of() : submission.emptyFiles()) {
                faults.add(Fault.in(
                        file,
                        "It holds no document, and the partition '%s' would lose %s. Restore its content or, if that is meant, remove the file."
                                .formatted(options.partition(), Wording.list(omitted))));
            }
        }
        TemplateAcquisition acquisition = new TemplateAcquisition(scope, options);
        submission
                .templates()
                .forEach(item -> faults.attempt(() -> acquisition.acquire(item))
                        .ifPresent(acquired -> templates.put(acquired.template().name(), acquired)));
        templates.values().forEach(acquired -> projector.edit().put(acquired.template()));
        if (!templates.isEmpty()) {
            projector.edit().put(context(Optional.empty()));
        }
        List<Projector.StackInput> stacks = new ArrayList<>();
        submission.stacks().forEach(item -> faults.check(() -> supplied(item).ifPresent(stacks::add)));
        templates.values().forEach(acquired -> fanOut(acquired, stacks));
        stacks.stream()
                .map(Projector.StackInput::context)
                .collect(toMap(ProjectionContext::digest, context -> context, (one, same) -> one))
                .values()
                .forEach(projector.edit()::put);
        projector.add(stacks);
        ProjectionContext direct =
                contextUnder(Optional.ofNullable(options.promotion()).or(this::standingPromotion));
        scope.forEach(
                List.copyOf(submission.units()),
                item -> faults.check(() -> projector.add(new UnitTasks(scope).direct(item, options, direct))));
        return projector.finish();
    }

    private Optional<Projector.StackInput> supplied(Submission.Item<AuthoredStack> item) {
        Document document = item.document();
        AuthoredStack.Spec spec = item.value().spec();
        String name = item.value().metadata().name();
        Metadata metadata = ResourceIdentities.ofRoot(ResourceId.stack(name), desired, options, document)
                .withHold(Optional.empty());
        TemplateAcquisition.Acquired acquired = templates.get(spec.template());
        if (acquired == null && submission.roots().contains(ResourceId.template(spec.template()))) {
            return Optional.empty(); // The template has faults of its own, which are reported.
        }
        StackTemplate template = acquired != null ? acquired.template() : retained(spec.template(), document);
        ProjectionContext context = context(desired.stack(name).map(Stored::value));
        return Optional.of(new Projector.StackInput(
                metadata, spec, template, context, document, acquired == null ? null : acquired.content()));
    }

    private StackTemplate retained(String name, Origin stack) {
        if (omitted.contains(ResourceId.template(name))) {
            throw stack.refuse(
                    "/spec/template",
                    "The template '%s' belongs to the partition '%s', so leaving it out would delete it. Supply the StackTemplate too."
                            .formatted(name, options.partition()));
        }
        StackTemplate template = desired.template(name).map(Stored::value).orElseThrow(() -> {
            List<String> known = desired.select(IndexQuery.family(Family.STACK_TEMPLATE)).stream()
                    .map(ResourceId::name)
                    .toList();
            return stack.refuse(
                    "/spec/template",
                    "This environment has no StackTemplate '" + name + "'. Supply the template too."
                            + Wording.nearest(name, known)
                                    .map(near -> " Or did you mean '" + near + "'?")
                                    .orElse(""));
        });
        if (template.metadata().isOfAnApp()) {
            throw stack.refuse(
                    ErrorCode.CONFLICT,
                    "/spec/template",
                    template.id() + " belongs to the App " + name
                            + ", and no other Stack can use it. Use another template.");
        }
        if (template.isDeleting()) {
            throw stack.refuse(
                    ErrorCode.CONFLICT, "/spec/template", template.id() + " is being deleted. Use another template.");
        }
        return template;
    }

    /** Every other Stack of a supplied template follows it, in the same commit. */
    private void fanOut(TemplateAcquisition.Acquired acquired, List<Projector.StackInput> into) {
        StackTemplate template = acquired.template();
        for (ResourceId id : desired.select(IndexQuery.stacksOf(template.name()))) {
            Stored<Stack> stored = desired.stack(id.name()).orElseThrow();
            Stack stack = stored.value();
            if (stack.isDeleting() || omitted.contains(id)) {
                if (!stack.spec().templateRef().equals(template.reference())) {
                    Origin origin = requireNonNullElse(acquired.content(), Origin.file(stored.path()));
                    projector.faults().check(() -> {
                        throw origin.refuse(
                                ErrorCode.CONFLICT,
                                "/spec",
                                "The content of %s cannot change while %s, which is fenced to it, is being deleted. Let that deletion finish first."
                                        .formatted(template.id(), id));
                    });
                }
            } else if (stack.isHeld() && !submission.roots().contains(id)) {
                projector
                        .faults()
                        .check(() -> projector
                                .edit()
                                .put(stack.plannedAs(
                                        stack.authored(),
                                        template,
                                        stack.contextDigest(),
                                        Origin.file(stored.path()))));
                projector.warn(
                        id
                                + " was rolled back, and keeps its Units. It follows its template again once it is applied or promoted itself.");
            } else if (!submission.roots().contains(id)) {
                boolean promoted = options.promotion() != null && !options.ownPromotions();
                ProjectionContext context =
                        promoted ? context(Optional.of(stack)) : desired.context(stack.contextDigest());
                into.add(new Projector.StackInput(
                        stack.metadata(),
                        stack.authored(),
                        template,
                        context,
                        Origin.file(stored.path()),
                        acquired.content()));
            }
        }
    }

    /** This operation's context for a Stack that it supplies, given that Stack as it was. */
    private ProjectionContext context(Optional<Stack> before) {
        return contextUnder(Optional.ofNullable(options.promotion())
                .or(() -> options.ownPromotions()
                        ? before.flatMap(
                                stack -> desired.context(stack.contextDigest()).promotion())
                        : standingPromotion()));
    }

    private Optional<Promotion> standingPromotion() {
        return desired.promotion().map(Stored::value);
    }

    private ProjectionContext contextUnder(Optional<Promotion> promotion) {
        return contexts.computeIfAbsent(promotion, unused -> options.context().apply(promotion.orElse(null)));
    }
}
