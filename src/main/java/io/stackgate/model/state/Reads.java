package io.stackgate.model.state;

import io.stackgate.model.resource.ResourceId;
import java.util.Collections;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;

/** What an operation has looked at. Its result holds on any later state in which none of this has changed. */
public final class Reads {
    private final Set<ResourceId> resources = new ConcurrentSkipListSet<>();
    private final Set<Selection> selections = ConcurrentHashMap.newKeySet();

    void add(ResourceId id) {
        resources.add(id);
    }

    void add(Selection selection) {
        selections.add(selection);
    }

    public Set<ResourceId> resources() {
        return Collections.unmodifiableSet(resources);
    }

    public Set<Selection> selections() {
        return Collections.unmodifiableSet(selections);
    }
}
