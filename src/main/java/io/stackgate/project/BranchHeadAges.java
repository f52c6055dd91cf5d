package io.stackgate.project;

import io.stackgate.base.tree.Revision;
import io.stackgate.outside.git.BranchChange;
import io.stackgate.outside.git.Refs;
import io.stackgate.outside.process.SteadyClock;
import io.stackgate.project.controls.TrustedDeclarations;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** When this instance first saw each head of each branch, by a clock that does not jump. */
public final class BranchHeadAges {
    /** Past this many, every other head of a branch is forgotten, and counts as seen with the next. */
    private static final int MOST_HEADS = 2048;

    /** {@code atStart} says that the head was there already when this instance first looked. */
    public record Sighting(Instant time, boolean atStart) {}

    private final SteadyClock clock;
    private final Map<String, Map<Revision, Sighting>> byBranch = new HashMap<>();

    BranchHeadAges(SteadyClock clock) {
        this.clock = clock;
    }

    public synchronized Optional<Sighting> of(String branch, Revision head) {
        return Optional.ofNullable(byBranch.getOrDefault(branch, Map.of()).get(head));
    }

    synchronized void start(Refs refs) {
        Sighting sighting = new Sighting(clock.now(), true);
        refs.branches("").forEach((branch, head) -> note(branch, head, sighting));
    }

    synchronized void note(List<BranchChange> moves) {
        Sighting sighting = new Sighting(clock.now(), false);
        for (BranchChange move : moves) {
            if (move.to() == null) {
                byBranch.remove(move.branch());
            } else {
                note(move.branch(), move.to(), sighting);
            }
        }
    }

    private void note(String branch, Revision head, Sighting sighting) {
        if (TrustedDeclarations.RESERVED.stream().anyMatch(branch::startsWith)) {
            return;
        }
        Map<Revision, Sighting> heads = byBranch.computeIfAbsent(branch, unused -> new LinkedHashMap<>());
        if (heads.size() == MOST_HEADS) {
            List<Revision> all = List.copyOf(heads.keySet());
            IntStream.range(0, all.size())
                    .filter(i -> i % 2 == 1)
                    .mapToObj(all::get)
                    .forEach(heads::remove);
        }
        heads.put(head, sighting);
    }
}
