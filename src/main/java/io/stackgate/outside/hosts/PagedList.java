package io.stackgate.outside.hosts;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** A list that a host gives page by page. When it is read again, the host sends only the pages that have changed. */
final class PagedList<T> {
    private static final int MOST_PAGES = 40;
    private static final int NOT_MODIFIED = 304;

    private final HostApi api;
    private final String path;
    private final Size size;
    private final Function<JsonNode, Optional<T>> reader;
    private final Map<Integer, Page<T>> known = new ConcurrentHashMap<>();

    /** How many items a page can hold, and the parameter that asks for them. */
    record Size(String parameter, int items) {}

    private record Page<T>(List<T> items, boolean hasNext, String entityTag) {}

    /** {@code reader} leaves out an item by giving nothing. */
    PagedList(HostApi api, String path, Size size, Function<JsonNode, Optional<T>> reader) {
        this.api = api;
        this.path = path + (path.contains("?") ? "&" : "?") + size.parameter() + "=" + size.items() + "&page=";
        this.size = size;
        this.reader = reader;
    }

    List<T> read() {
        // An item that is added meanwhile pushes another one onto a second page.
        Set<T> items = new LinkedHashSet<>();
        for (int number = 1; number <= MOST_PAGES; number++) {
            Page<T> page = page(number);
            items.addAll(page.items());
            if (!page.hasNext()) {
                return List.copyOf(items);
            }
        }
        throw api.failure("lists more than %d pages at %s. Close or delete what is no longer needed."
                .formatted(MOST_PAGES, path.split("\\?", 2)[0]));
    }

    private Page<T> page(int number) {
        Page<T> before = known.get(number);
        HostReply reply = api.getUnless(path + number, before == null ? "" : before.entityTag());
        if (before != null && reply.status() == NOT_MODIFIED) {
            return before;
        }
        JsonNode json = api.require(reply);
        if (!json.isArray()) {
            throw api.unexpected(reply);
        }
        // A last page that is full can get a successor without changing itself.
        boolean lasting = reply.hasNextPage() || json.size() < size.items();
        Page<T> page = new Page<>(
                json.valueStream().map(reader).flatMap(Optional::stream).toList(),
                reply.hasNextPage(),
                lasting ? reply.header("ETag") : "");
        known.put(number, page);
        return page;
    }
}
