package io.stackgate.model.projection;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.ValueCount;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.model.resource.Family;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.source.AuthoredUnit;
import io.stackgate.model.state.Catalog;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * The authored documents of one request. Those with faults are left out, so that the others can still be checked and one
 * reply can name everything that is wrong.
 */
public final class Submission {
    /** A typed document, and the text that it was read from. */
    public record Item<T>(T value, Document document) {}

    private final NavigableMap<String, Item<AuthoredTemplate>> templates = new TreeMap<>();
    private final NavigableMap<String, Item<AuthoredStack>> stacks = new TreeMap<>();
    private final NavigableMap<String, Item<AuthoredUnit>> units = new TreeMap<>();
    private final NavigableMap<ResourceId, Document> roots = new TreeMap<>();
    private final Set<ResourceId> kept = new HashSet<>();
    private final List<String> emptyFiles = new ArrayList<>();
    private final Faults faults = new Faults();
    private boolean anonymousFaults;

    private Submission() {}

    public static Submission read(List<SourceFile> files, Catalog catalog) {
        Submission submission = new Submission();
        ValueCount values = new ValueCount();
        List<Document> all = new ArrayList<>();
        for (SourceFile file : files) {
            try {
                if (!all.addAll(file.documents(Limits.AUTHORED, Dialect.STANDARD, values))) {
                    submission.emptyFiles.add(file.name());
                }
            } catch (Problem unread) {
                submission.faults.keepUnlessTooLarge(unread);
                submission.anonymousFaults = true;
            }
            if (all.size() > Limits.DOCUMENTS) {
                throw all.get(Limits.DOCUMENTS)
                        .refuse(
                                ErrorCode.TOO_LARGE,
                                "",
                                "The request has more than the limit of " + Limits.DOCUMENTS + " documents. Split it.");
            }
        }
        return submission.with(all, catalog);
    }

    public static Submission of(List<Document> documents, Catalog catalog) {
        return new Submission().with(documents, catalog);
    }

    private Submission with(List<Document> documents, Catalog catalog) {
        documents.forEach(document -> faults.check(() -> add(document, catalog)));
        // If it is not even known what a document was meant to be, checking the others against it would mislead.
        if (anonymousFaults) {
            faults.throwIfAny();
        }
        return this;
    }

    public Collection<Item<AuthoredTemplate>> templates() {
        return templates.values();
    }

    public Collection<Item<AuthoredStack>> stacks() {
        return stacks.values();
    }

    public Collection<Item<AuthoredUnit>> units() {
        return units.values();
    }

    /** Every root that is named, also by a document with faults. */
    public Set<ResourceId> roots() {
        return roots.keySet();
    }

    /** Counts roots as members of the partition, without applying them. */
    public void keep(Collection<ResourceId> members) {
        kept.addAll(members);
    }

    /** Leaves roots as they are, although they are supplied or their partition would lose them. */
    public void leaveAlone(Collection<ResourceId> others) {
        for (ResourceId root : others) {
            kept.add(root);
            roots.remove(root);
            (root.family() == Family.STACK_TEMPLATE ? templates : root.family() == Family.STACK ? stacks : units)
                    .remove(root.name());
        }
    }

    /** The files that hold no document. Beside others that do, one may have been emptied by accident. */
    List<String> emptyFiles() {
        return roots.isEmpty() ? List.of() : emptyFiles;
    }

    boolean omits(ResourceId root) {
        return !roots.containsKey(root) && !kept.contains(root);
    }

    List<Fault> faults() {
        return faults.list();
    }

    private void add(Document document, Catalog catalog) {
        JsonNode tree = document.tree();
        String kind = Nodes.text(tree.path("kind"));
        String name = Nodes.text(tree.at("/metadata/name"));
        Family family = familyOf(document, kind, catalog);
        anonymousFaults |= name.isEmpty();
        Document earlier = name.isEmpty() ? null : roots.putIfAbsent(new ResourceId(family, name), document);
        if (earlier != null) {
            throw document.refuse(
                    "/metadata/name",
                    "%s %s is given twice: here and at %s. Remove one."
                            .formatted(family.title(), Wording.quote(name), earlier.place()));
        }
        switch (family) {
            case STACK_TEMPLATE -> templates.put(name, new Item<>(document.as(AuthoredTemplate.class), document));
            case STACK -> stacks.put(name, new Item<>(document.as(AuthoredStack.class), document));
            default -> units.put(name, new Item<>(document.as(AuthoredUnit.class), document));
        }
    }

    private Family familyOf(Document document, String kind, Catalog catalog) {
        Map<String, Family> known = new LinkedHashMap<>();
        Stream.of(Family.STACK_TEMPLATE, Family.STACK).forEach(family -> known.put(family.title(), family));
        catalog.kinds().forEach(unit -> known.put(unit.name(), Family.UNIT));
        Family family = known.get(kind);
        if (family != null) {
            return family;
        }
        anonymousFaults = true;
        if (kind.isEmpty()) {
            Optional<String> misspelt =
                    Wording.nearest("kind", document.tree().propertyNames()).filter(key -> !key.equals("kind"));
            throw document.refuse(
                    misspelt.map(key -> Nodes.pointer("", key)).orElse(""),
                    "A document must be a mapping with apiVersion, kind, metadata and spec, but this is "
                            + (document.tree().isObject()
                                    ? "a mapping without a kind."
                                            + (misspelt.isPresent() ? " Did you mean 'kind'?" : "")
                                    : Nodes.describe(document.tree())
                                            + ". With curl, send a file as --data-binary @file."));
        }
        if (Set.of("Project", "Environment", "Policy", "App").contains(kind)) {
            throw document.refuse(
                    "/kind",
                    "The " + kind
                            + " is not applied: it is read from the repository. Leave it out, and name only templates, Stacks and Units.");
        }
        throw document.refuse(
                "/kind",
                "A document of kind " + Wording.quote(kind) + " cannot be applied. "
                        + Wording.choices(kind, known.keySet()));
    }
}
