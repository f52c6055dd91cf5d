package io.stackgate.server.http;

import java.util.HashMap;
import java.util.Map;

/**
 * Divides a fixed number of places among parties that are not known in advance. A party gets another place only while it
 * holds fewer than are free. So one alone gets half of them, the next half of the rest, and a newcomer finds room.
 */
final class FairShares<K> {
    private final Map<K, Integer> held = new HashMap<>();
    private int free;

    FairShares(int places) {
        free = places;
    }

    synchronized boolean take(K party) {
        if (held.getOrDefault(party, 0) >= free) {
            return false;
        }
        held.merge(party, 1, Integer::sum);
        free--;
        return true;
    }

    synchronized void release(K party) {
        held.computeIfPresent(party, (unused, count) -> count == 1 ? null : count - 1);
        free++;
    }
}
