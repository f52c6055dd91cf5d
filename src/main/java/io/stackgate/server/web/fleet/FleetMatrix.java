package io.stackgate.server.web.fleet;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.stackgate.model.resource.Address;
import io.stackgate.query.Page;
import io.stackgate.server.web.page.Badge;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.workflow.fleet.FleetStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One page of a fleet's matrix. Clusters are the rows, since there are more of them, and a page grows downwards. */
record FleetMatrix(List<Group> stacks, Page<Row> rows) {
    /** With more columns than these, a cell has room only for icons. */
    private static final int ROOMY = 6;

    /** The columns of one stack. */
    record Group(String name, List<Address> units) {}

    /** A cluster has no cell for a component that is not placed on it. */
    record Row(FleetStatus.Site site, Map<Address, FleetCell> cells) {}

    /** The columns are those of the clusters shown. */
    static FleetMatrix of(
            FleetStatus status, Predicate<FleetStatus.Site> wanted, @Nullable String after, PageLinks links) {
        Map<String, List<FleetStatus.Cell>> byCluster =
                status.deployments().stream().collect(groupingBy(FleetStatus.Cell::cluster));
        Page<Row> rows = Page.of(
                following(status.clusters(), FleetStatus.Site::name, after)
                        .filter(wanted)
                        .map(site -> row(site, byCluster.getOrDefault(site.name(), List.of()), links)),
                PageContext.PAGE_SIZE,
                row -> row.site.name());
        Map<String, List<Address>> units = rows.items().stream()
                .flatMap(row -> row.cells.keySet().stream())
                .distinct()
                .collect(groupingBy(unit -> unit.stack().orElse(unit.value()), LinkedHashMap::new, toList()));
        return new FleetMatrix(
                units.entrySet().stream()
                        .map(stack -> new Group(stack.getKey(), stack.getValue()))
                        .toList(),
                rows);
    }

    /** For a list in the manifest's order. If the item that ended the last page has gone, it starts again. */
    static <T> Stream<T> following(List<T> items, Function<T, String> key, @Nullable String after) {
        return items.stream()
                .skip(after == null ? 0 : items.stream().map(key).toList().indexOf(after) + 1);
    }

    public List<Address> columns() {
        return stacks.stream().flatMap(stack -> stack.units.stream()).toList();
    }

    public boolean dense() {
        return columns().size() > ROOMY;
    }

    public List<Badge> legend() {
        return rows.items().stream()
                .flatMap(row -> row.cells.values().stream())
                .flatMap(cell -> cell.marks().stream())
                .distinct()
                .toList();
    }

    private static Row row(FleetStatus.Site site, List<FleetStatus.Cell> cells, PageLinks links) {
        Map<Address, FleetCell> shown = new LinkedHashMap<>();
        cells.forEach(cell -> shown.put(cell.unit(), FleetCell.of(cell, links)));
        return new Row(site, shown);
    }
}
