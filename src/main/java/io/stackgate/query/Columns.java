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
            new Column("Partition", listed -> listed.partition().orElse(null));
    private static final Column STATE = new Column(
            "State", listed -> listed.documentOrEmpty().path("metadata").has("deletion") ? "DELETING" : "ACTIVE");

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
                    return title
                            + new Table(
                                    table.headings().stream()
                                            .map(heading -> heading.toUpperCase(Locale.ROOT))
                                            .toList(),
                                    table.rows());
                })
                .collect(joining("\n"));
    }

    public static Table table(Family family, List<ListedDocument> items, boolean withEnvironment) {
        List<Column> columns = new ArrayList<>();
        if (withEnvironment) {
            columns.add(new Column("Environment", listed -> listed.state().name()));
        }
        columns.add(new Column("Name", listed -> listed.id().name()));
        columns.addAll(of(family));
        return Table.of(
                columns.stream().map(Column::heading).toList(),
                items,
                item -> columns.stream().map(column -> column.value.apply(item)));
    }

    private static List<Column> of(Family family) {
        return switch (family) {
            case PROJECT -> List.of(new Column("File", listed -> listed.file().path()));
            case ENVIRONMENT ->
                List.of(
                        new Column(
                                "Desired",
                                listed -> listed.state().desiredRevision().orElse(null)),
                        new Column(
                                "Observed",
                                listed -> listed.state().observedRevision().orElse(null)));
            case STACK_TEMPLATE ->
                List.of(
                        PARTITION,
                        keys("Units", "/spec/unitTemplates"),
                        keys("Acquired", "/spec/acquisition/requestedSource"),
                        revision("Source", "/spec/sourceContext/revision"),
                        STATE);
            case STACK ->
                List.of(
                        text("Template", "/spec/templateRef/name"),
                        PARTITION,
                        keys("Active units", "/spec/activeProjection/units"),
                        STATE,
                        text("UID", "/metadata/uid"));
            case UNIT ->
                List.of(
                        text("Kind", "/kind"),
                        PARTITION,
                        status("Observation", UnitStatus::observation),
                        status("Reconciliation", UnitStatus::reconciliation),
                        status("Reason", UnitStatus::reason));
            case PROMOTION ->
                List.of(
                        revision("Desired", "/spec/source/desiredRevision"),
                        revision("Observed", "/spec/source/observedRevision"),
                        revision("Specification", "/spec/specificationRevision"));
            case RECEIPT ->
                List.of(
                        text("Kind", "/spec/subject/kind"),
                        PARTITION,
                        new Column("Observation", ListedDocument::freshness),
                        keys("Artifacts", "/status/artifacts"));
            case ARTIFACT ->
                List.of(text("Kind", "/kind"), PARTITION, new Column("Authentication", ListedDocument::freshness));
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
                listed -> field.apply(StatusBoard.statusOf(
                        listed.id().address(),
                        listed.state().desired(),
                        listed.state().observed())));
    }
}
