package io.stackgate.model.projection;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.InputFiles;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Stack;
import io.stackgate.model.desired.Unit;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.resource.Address;
import io.stackgate.model.resource.Metadata;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.AuthoredSpec;
import io.stackgate.model.source.AuthoredUnit;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.model.source.UnitTemplate;
import java.util.Objects;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Prepares Units for resolution: checks their specs, and fixes their sources and identities. */
record UnitTasks(ProjectionScope scope) {

    UnitTask owned(Stack stack, String name, ProjectionContext context, Origin origin) {
        UnitTemplate planned = requireNonNull(stack.plannedUnits().get(name));
        Address address = stack.address(name);
        UnitKind kind = scope.drivers().catalog().kind(planned.apiVersion(), planned.kind(), origin);
        AuthoredSpec authored = Binder.read(planned.spec(), kind.authored(), origin);
        Optional<Unit> before = sameKind(
                address,
                kind,
                origin,
                "Remove it from the template or from 'units' first, and add it again once it is gone.");
        if (before.filter(Unit::isDeleting).isPresent()) {
            throw origin.refuse(
                    ErrorCode.CONFLICT,
                    "",
                    "It was dropped from its Stack and is still being deleted. Add it again once that has finished.");
        }
        ObjectNode spec = Binder.write(authored);
        AuthoredSpec.Source source = authored.source();
        UnitSpec.Source exact = source == null
                ? null
                : source(
                        kind,
                        (ObjectNode) withAddresses(spec, stack),
                        authored,
                        requireNonNull(source.revision()),
                        origin);
        Metadata metadata = before.map(Unit::metadata)
                .orElseGet(() -> ResourceIdentities.ofNewOwnedUnit(stack, name, kind, scope.desired()));
        return new UnitTask(address, kind, spec, exact, stack, metadata, context, origin);
    }

    UnitTask direct(Submission.Item<AuthoredUnit> item, ApplyOptions options, ProjectionContext context) {
        Document document = item.document();
        Origin origin = document.below("/spec");
        Address address = new Address(item.value().metadata().name());
        UnitKind kind = scope.drivers()
                .catalog()
                .kind(item.value().apiVersion(), item.value().kind(), document);
        AuthoredSpec authored = Binder.read(item.value().spec(), kind.authored(), origin);
        Optional<Metadata> existing = ResourceIdentities.existing(address.id(), scope.desired(), options, document);
        Optional<Unit> before = sameKind(
                address, kind, document.below("/kind"), "Delete the Unit first, and apply it once it is gone.");
        ObjectNode spec = Binder.write(authored);
        AuthoredSpec.Source source = authored.source();
        UnitSpec.Source exact = source == null
                ? null
                : directSource(kind, spec, authored, before.flatMap(Unit::source), options, origin);
        Metadata metadata = existing.orElseGet(
                () -> ResourceIdentities.ofNewDirectUnit(address, kind, exact, scope.desired(), options));
        return new UnitTask(address, kind, spec, exact, null, metadata, context, origin);
    }

    /** A direct Unit whose inputs are unchanged keeps its earlier commit, and with it its Receipt. */
    private UnitSpec.Source directSource(
            UnitKind kind,
            ObjectNode spec,
            AuthoredSpec authored,
            Optional<UnitSpec.Source> before,
            ApplyOptions options,
            Origin origin) {
        if (requireNonNull(authored.source()).revision() != null) {
            throw origin.refuse(
                    "/source/revision",
                    "source.revision works only in a StackTemplate. Remove it, and give the commit as sourceRevision.");
        }
        Revision revision = options.sourceRevision();
        if (revision == null) {
            throw origin.refuse(
                    "/source",
                    "The Unit is made from the repository's files. Say from which commit with sourceRevision, such as ?sourceRevision=main.");
        }
        UnitSpec.Source fresh = source(kind, spec, authored, revision, origin);
        if (before.isEmpty() || !Objects.equals(before.get().inputHash(), fresh.inputHash())) {
            return fresh;
        }
        Revision kept = before.get().revision();
        if (scope.sources().has(kept)
                && !authored.unhashedFiles(scope.sources().tree(kept))
                        .equals(authored.unhashedFiles(scope.sources().tree(revision)))) {
            return fresh;
        }
        ProjectDocument.RevisionPolicy policy = options.revisionPolicy();
        if (scope.sources().has(kept)
                && (policy.unavailableWhen() == ProjectDocument.Unavailable.MISSING
                        || scope.sources().isAncestor(kept, revision))) {
            return before.get();
        }
        if (policy.whenUnavailableDuringApply() == ProjectDocument.Reaction.ERROR) {
            throw origin.refuse(
                    "/source",
                    "Its commit %s is not in the history of %s, and the Project's sourceRevisionPolicy forbids replacing it. Apply from a commit that descends from it, or set whenUnavailableDuringApply to refresh."
                            .formatted(kept.abbreviated(), revision.abbreviated()));
        }
        return fresh;
    }

    private UnitSpec.Source source(
            UnitKind kind, ObjectNode spec, AuthoredSpec authored, Revision revision, Origin origin) {
        AuthoredSpec.Source source = requireNonNull(authored.source());
        Tree commit = scope.sources().tree(revision);
        Digest hash = authored.tracedFiles(commit)
                .map(read -> InputFiles.traced(commit, read, source, origin))
                .orElseGet(() -> InputFiles.of(commit, source.path(), source.inputs(), origin))
                .with(commit, authored.furtherInputs(commit))
                .hash(kind, spec);
        return new UnitSpec.Source(source.path(), revision, kind.version(), hash.value(), source.inputs());
    }

    private Optional<Unit> sameKind(Address address, UnitKind kind, Origin origin, String advice) {
        Optional<Unit> before = scope.desired().unit(address).map(Stored::value);
        if (before.isPresent() && !before.get().kind().equals(kind)) {
            throw origin.refuse(
                    ErrorCode.CONFLICT,
                    "",
                    "The Unit's kind cannot change from %s to %s, since what it delivered has to be deleted. %s"
                            .formatted(before.get().kind().name(), kind.name(), advice));
        }
        return before;
    }

    /** The input hash covers references by the full address of the Unit that they name. */
    private static JsonNode withAddresses(JsonNode node, Stack stack) {
        Optional<String> key = Reference.keyOf(node);
        if (key.isEmpty()) {
            return Nodes.map(node, (name, member) -> withAddresses(member, stack));
        }
        return Nodes.object()
                .set(
                        key.get(),
                        Nodes.map(
                                node.get(key.get()),
                                (name, member) -> name.equals("unit")
                                        ? Nodes.string(stack.scoped(new Address(member.stringValue()))
                                                .value())
                                        : member));
    }
}
