package io.stackgate.review;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.stackgate.binding.Tag;
import io.stackgate.change.Checked;
import io.stackgate.change.Operation;
import io.stackgate.resource.Api;
import io.stackgate.resource.Reads;
import io.stackgate.resource.ResourceId;
import io.stackgate.resource.Selection;
import java.util.List;
import java.util.Set;

/** What a Change asked for and what that read, kept beside its record since listing Changes needs neither. */
@Tag(field = "apiVersion", value = Api.STACKGATE)
@Tag(field = "kind", value = "ChangeRequest")
record ChangeRequest(Operation operation, List<String> resourcesRead, List<Selection> selectionsRead) {

    static ChangeRequest of(Checked checked) {
        Reads reads = checked.reads();
        return new ChangeRequest(
                checked.write().operation().withoutCredentials(),
                reads.resources().stream().map(ResourceId::selector).toList(),
                reads.selections().stream()
                        .sorted(comparing(Selection::toString))
                        .toList());
    }

    ChangeRequest abridged() {
        return new ChangeRequest(operation.abridged(), resourcesRead, selectionsRead);
    }

    Set<ResourceId> resources() {
        return resourcesRead.stream()
                .flatMap(selector -> ResourceId.parse(selector).stream())
                .collect(toSet());
    }
}
