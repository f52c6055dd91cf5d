package io.stackgate.workflow.review;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Tag;
import io.stackgate.model.resource.Api;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.Reads;
import io.stackgate.model.state.Selection;
import io.stackgate.workflow.write.Checked;
import io.stackgate.workflow.write.Operation;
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
