package io.stackgate.workflow.write;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.composition.CertifiedStackTemplate;
import io.stackgate.model.desired.Resource;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.StackTemplate;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.resource.Parameter;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.outside.git.ObjectStore;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/** One base as one environment is to have it, given what that has of it already. */
final class UploadedStack {
    private final StackUpload upload;
    private final CertifiedStackTemplate base;
    private final OperationContext context;
    private final Optional<StackTemplate> template;
    private final Optional<Stack> stack;
    private final List<String> notes = new ArrayList<>();
    private final ObjectNode parameters = Nodes.object();
    private final AuthoredTemplate.Content content;

    UploadedStack(StackUpload upload, CertifiedStackTemplate base, OperationContext context) {
        this.upload = upload;
        this.base = base;
        this.context = context;
        template = context.desired().template(base.name()).map(Stored::value);
        stack = context.desired().stack(base.name()).map(Stored::value);
        requireOwn();
        fillValues();
        base.deliveries().forEach(parameter -> parameters.set(parameter, delivery(parameter)));
        Map<String, UnitTemplate> units = new LinkedHashMap<>();
        base.units().forEach((name, unit) -> units.put(name, unit.at(revisionOf(name, unit))));
        content = new AuthoredTemplate.Content(
                parameters
                        .propertyStream()
                        .map(given -> new Parameter(given.getKey(), typeOf(given.getValue())))
                        .toList(),
                units);
    }

    boolean changes() {
        return template.filter(known ->
                                isSettled(known) && known.spec().contentDigest().equals(content.digest()))
                        .isEmpty()
                || stack.filter(known ->
                                isSettled(known) && known.spec().parameters().equals(parameters))
                        .isEmpty();
    }

    /** With sorted keys, as a Change stores its request, so that working that out again gives the very bytes that were approved. */
    Stream<SourceFile> documents() {
        NameOnlyMetadata name = new NameOnlyMetadata(base.name());
        List<String> selection = stack.map(known -> known.spec().units()).orElse(null);
        return Stream.of(
                        new AuthoredTemplate(name, content),
                        new AuthoredStack(name, new AuthoredStack.Spec(base.name(), parameters, selection, List.of())))
                .map(document -> SourceFile.of(fileName(), JsonWriter.forYamlParser(Binder.write(document))));
    }

    Stream<String> notes() {
        return notes.stream();
    }

    /** Nobody has written these documents, so a fault in them is told by where its value came from. */
    Problem explain(Problem problem) {
        Predicate<Fault> own = fault -> fileName().equals(fault.file());
        return problem.faults().stream().anyMatch(own)
                ? problem.mapping(
                        fault -> own.test(fault) ? Fault.of(fault.message()).about(sourceOf(fault)) : fault)
                : problem;
    }

    private String sourceOf(Fault fault) {
        Optional<String> delivery = base.deliveries().stream()
                .filter(parameter -> (fault.pointer() + "/").startsWith("/spec/parameters/" + parameter + "/"))
                .findFirst();
        if (delivery.isPresent() && upload.kubeContext() != null) {
            return "The parameter kubeContext";
        }
        return delivery.flatMap(context.state().environment().policy().delivery()::of)
                        .isPresent()
                ? "The delivery in the Policy of " + context.state().name()
                : "The stack " + base.name();
    }

    private String fileName() {
        return "the upload of " + base.name();
    }

    private void requireOwn() {
        boolean foreign = template.filter(known -> known.spec().unitTemplates().values().stream()
                                .anyMatch(unit -> !unit.kind().equals(CertifiedStackTemplate.KIND)))
                        .isPresent()
                || stack.filter(known -> !known.spec().templateRef().name().equals(base.name()))
                        .isPresent();
        if (foreign) {
            throw new Problem(
                    ErrorCode.CONFLICT,
                    "%s has a Stack or StackTemplate '%s' that no upload has made. Rename the stack, or delete that first."
                            .formatted(context.state().name(), base.name()));
        }
        Stream.<Resource>concat(template.stream(), stack.stream())
                .filter(known -> upload.claimsAlone()
                        && !known.metadata().partition().equals(Optional.ofNullable(upload.partition())))
                .findFirst()
                .ifPresent(known -> {
                    throw new Problem(
                            ErrorCode.CONFLICT,
                            "%s of %s belongs to %s, and is not taken over. Delete it there first, or leave it out here."
                                    .formatted(
                                            known.id(),
                                            context.state().name(),
                                            known.metadata()
                                                    .partition()
                                                    .map(other -> "the partition '" + other + "'")
                                                    .orElse("whoever applied it")));
                });
    }

    /** A value of the Stack that is not what the profile said at the last upload is an override, and stays. */
    private void fillValues() {
        SortedMap<String, JsonNode> profile = base.values();
        Map<String, JsonNode> earlier = new CertifiedStackTemplate(base.name(), storedUnits()).values();
        profile.forEach((name, value) -> {
            Optional<JsonNode> override = current(name)
                    .filter(held ->
                            !held.equals(earlier.get(name)) && !held.equals(value) && typeOf(held) == typeOf(value));
            if (override.isPresent() && !upload.overrides().containsKey(name)) {
                notes.add("Stack %s overrides the profile's value of '%s', and keeps its own."
                        .formatted(base.name(), name));
            }
            parameters.set(name, override.orElse(value));
        });
        upload.overrides().forEach((name, text) -> {
            JsonNode like = profile.get(name);
            if (like == null) {
                throw Problem.invalid("No binding of %s reads a value %s. %s"
                        .formatted(base.name(), Wording.quote(name), Wording.choices(name, profile.keySet())));
            }
            parameters.set(name, parse(name, text, like));
        });
    }

    private static JsonNode parse(String name, String text, JsonNode like) {
        if (like.isString()) {
            return Nodes.string(text);
        }
        if (!text.matches(like.isBoolean() ? "true|false" : "-?\\d{1,18}")) {
            throw Problem.invalid("'%s' must be %s, as it is in the profile, which %s is not."
                    .formatted(name, Nodes.describe(like), Wording.quote(text)));
        }
        return like.isBoolean() ? BooleanNode.valueOf(text.equals("true")) : Nodes.integer(new BigInteger(text));
    }

    private JsonNode delivery(String parameter) {
        return direct(upload.kubeContext())
                .or(() -> context.state().environment().policy().delivery().of(parameter))
                .or(() -> current(parameter).filter(held -> upload.usualContext() == null || !held.equals(external())))
                .or(() -> direct(upload.usualContext()))
                .orElseGet(UploadedStack::external);
    }

    private static Optional<JsonNode> direct(@Nullable String context) {
        return Optional.ofNullable(context)
                .map(name -> Nodes.object()
                        .put("mode", "direct")
                        .put("kubeContext", name)
                        .put("prune", true));
    }

    private static JsonNode external() {
        return Nodes.object().put("mode", "external");
    }

    /** Content that has not changed stays at its commit while that may be named, and so its Unit keeps its Receipt. */
    private @Nullable Revision revisionOf(String name, UnitTemplate unit) {
        return Optional.ofNullable(storedUnits().get(name))
                .filter(stored -> Stream.of("/source/path", "/files")
                        .allMatch(field ->
                                stored.spec().at(field).equals(unit.spec().at(field))))
                .flatMap(UnitTemplate::revision)
                .filter(this::mayStayAt)
                .orElse(upload.sourceRevision());
    }

    /** A commit that has been rewritten away stays good only for a Stack that uses it already. */
    private boolean mayStayAt(Revision revision) {
        ObjectStore objects = context.snapshot().objects();
        Revision source = upload.sourceRevision();
        return objects.has(revision)
                && (stack.filter(known -> known.revisions().contains(revision)).isPresent()
                        || (source != null && objects.isAncestor(revision, source)));
    }

    private Map<String, UnitTemplate> storedUnits() {
        return template.map(known -> known.spec().unitTemplates()).orElse(Map.of());
    }

    private Optional<JsonNode> current(String parameter) {
        return stack.map(known -> known.spec().parameters().get(parameter));
    }

    private boolean isSettled(Resource known) {
        return !known.isDeleting()
                && (upload.partition() == null || known.metadata().partition().equals(Optional.of(upload.partition())));
    }

    private static Parameter.Type typeOf(JsonNode value) {
        return value.isObject()
                ? Parameter.Type.OBJECT
                : value.isBoolean()
                        ? Parameter.Type.BOOLEAN
                        : value.isIntegralNumber() ? Parameter.Type.INTEGER : Parameter.Type.STRING;
    }
}
