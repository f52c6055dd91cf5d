package io.stackgate.workflow.review;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Key;
import io.stackgate.base.binding.Tag;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.model.state.IndexQuery;
import io.stackgate.model.state.ReadSet;
import io.stackgate.workflow.write.CheckedWrite;
import io.stackgate.workflow.write.Operation;
import java.util.List;
import java.util.Set;

/** What a Change asked for and what that read, kept beside its record since listing Changes needs neither. */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "ChangeRequest")
record ChangeRequest(
        @Key("operation") StoredOperation stored,
        List<String> resourcesRead,
        List<IndexQuery> selectionsRead,
        @Default("false") boolean regenerate) {

    static ChangeRequest of(CheckedWrite checked) {
        ReadSet reads = checked.reads();
        return new ChangeRequest(
                StoredOperation.of(checked.write().operation().withoutCredentials()),
                reads.resources().stream().map(ResourceId::selector).toList(),
                reads.selections().stream()
                        .sorted(comparing(IndexQuery::toString))
                        .toList(),
                checked.write().regenerate());
    }

    Operation operation() {
        return stored.operation();
    }

    ChangeRequest abridged() {
        return new ChangeRequest(StoredOperation.of(operation().abridged()), resourcesRead, selectionsRead, regenerate);
    }

    Set<ResourceId> resources() {
        return resourcesRead.stream()
                .flatMap(selector -> ResourceId.parse(selector).stream())
                .collect(toSet());
    }
}
