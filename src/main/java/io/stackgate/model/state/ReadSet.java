package io.stackgate.model.state;

import io.stackgate.model.resource.ResourceId;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** What an operation has looked at. Its result holds on any later state in which none of this has changed. */
public final class ReadSet {
    private final Set<ResourceId> resources = new ConcurrentSkipListSet<>();
    private final Set<IndexQuery> selections = ConcurrentHashMap.newKeySet();

    void add(ResourceId id) {
        resources.add(id);
    }

    void add(IndexQuery selection) {
        selections.add(selection);
    }

    public Set<ResourceId> resources() {
        return Collections.unmodifiableSet(resources);
    }

    public Set<IndexQuery> selections() {
        return Collections.unmodifiableSet(selections);
    }
}
