package io.stackgate.query;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.tree.Revision;
import io.stackgate.model.resource.Family;
import io.stackgate.model.state.UnitStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The columns in which each family is shown. */
public final class Columns {
    private record Column(String heading, Function<ListedDocument, @Nullable Object> value) {}

    private static final Column PARTITION =
            new Column("PARTITION", listed -> listed.partition().orElse(null));
    private static final Column STATE = new Column(
            "STATE", listed -> listed.documentOrEmpty().path("metadata").has("deletion") ? "DELETING" : "ACTIVE");

    private Columns() {}

    /** One table for each family, one after the other. */
    public static String text(List<Family> families, List<ListedDocument> items, boolean withEnvironment) {
        List<Family> shown = families.size() == 1
                ? families
                : items.stream()
                        .map(item -> item.id().family())
                        .distinct()
                        .sorted()
                        .toList();
        return shown.stream()
                .map(family -> {
                    Table table = table(
                            family,
                            items.stream()
                                    .filter(item -> item.id().family() == family)
                                    .toList(),
                            withEnvironment);
                    String title = families.size() == 1 ? "" : family.plural().toUpperCase(Locale.ROOT) + "\n";
                    return title + table;
                })
                .collect(joining("\n"));
    }

    private static Table table(Family family, List<ListedDocument> items, boolean withEnvironment) {
        List<Column> columns = new ArrayList<>();
        if (withEnvironment) {
            columns.add(new Column("ENVIRONMENT", listed -> listed.state().name()));
        }
        columns.add(new Column("NAME", listed -> listed.id().name()));
        columns.addAll(of(family));
        return Table.of(
                columns.stream().map(Column::heading).toList(),
                items,
                item -> columns.stream().map(column -> column.value.apply(item)));
    }

    private static List<Column> of(Family family) {
        return switch (family) {
            case PROJECT -> List.of(new Column("FILE", listed -> listed.file().path()));
            case ENVIRONMENT ->
                List.of(
                        new Column(
                                "DESIRED",
                                listed -> listed.state().desiredRevision().orElse(null)),
                        new Column(
                                "OBSERVED",
                                listed -> listed.state().observedRevision().orElse(null)));
            case STACK_TEMPLATE ->
                List.of(
                        PARTITION,
                        keys("UNITS", "/spec/unitTemplates"),
                        keys("ACQUIRED", "/spec/acquisition/requestedSource"),
                        revision("SOURCE", "/spec/sourceContext/revision"),
                        STATE);
            case STACK ->
                List.of(
                        text("TEMPLATE", "/spec/templateRef/name"),
                        PARTITION,
                        keys("ACTIVE UNITS", "/spec/activeProjection/units"),
                        STATE,
                        text("UID", "/metadata/uid"));
            case UNIT ->
                List.of(
                        text("KIND", "/kind"),
                        PARTITION,
                        status("OBSERVATION", UnitStatus::observation),
                        status("RECONCILIATION", UnitStatus::reconciliation),
                        status("REASON", UnitStatus::reason));
            case PROMOTION ->
                List.of(
                        revision("DESIRED", "/spec/source/desiredRevision"),
                        revision("OBSERVED", "/spec/source/observedRevision"),
                        revision("SPECIFICATION", "/spec/specificationRevision"));
            case RECEIPT ->
                List.of(
                        text("KIND", "/spec/subject/kind"),
                        PARTITION,
                        new Column("OBSERVATION", ListedDocument::freshness),
                        keys("ARTIFACTS", "/status/artifacts"));
            case ARTIFACT ->
                List.of(text("KIND", "/kind"), PARTITION, new Column("AUTHENTICATION", ListedDocument::freshness));
        };
    }

    private static Column text(String heading, String pointer) {
        return new Column(heading, listed -> Nodes.text(listed.documentOrEmpty().at(pointer)));
    }

    private static Column revision(String heading, String pointer) {
        return new Column(
                heading,
                listed -> Revision.parse(Nodes.text(listed.documentOrEmpty().at(pointer)))
                        .orElse(null));
    }

    private static Column keys(String heading, String pointer) {
        return new Column(
                heading, listed -> listed.documentOrEmpty().at(pointer).propertyNames());
    }

    private static Column status(String heading, Function<UnitStatus, Object> field) {
        return new Column(
                heading,
                listed -> field.apply(Statuses.of(listed.state(), listed.id().address())));
    }
}
