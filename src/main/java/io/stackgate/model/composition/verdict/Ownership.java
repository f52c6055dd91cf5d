package io.stackgate.model.composition.verdict;

import io.stackgate.model.composition.ClusterObject;
import io.stackgate.model.composition.ClusterObjects;
import io.stackgate.model.composition.Finding;
import java.util.List;
import java.util.stream.IntStream;

/** No object has two owners. */
final class Ownership {
    private Ownership() {}

    static Judgement judge(ClusterObjects pool) {
        long components =
                pool.items().stream().map(ClusterObject::component).distinct().count();
        return Judgement.of(
                "conflict",
                findings(pool),
                List.of("%d distinct object identities across %d applied components"
                        .formatted(pool.claims().size(), components)));
    }

    static List<Finding> findings(ClusterObjects pool) {
        return pool.claims().stream()
                .map(ClusterObjects::owners)
                .flatMap(owners ->
                        IntStream.range(1, owners.size()).mapToObj(i -> finding(owners.get(i - 1), owners.get(i))))
                .toList();
    }

    private static Finding finding(ClusterObject earlier, ClusterObject later) {
        return Finding.fail(
                "claimed-twice",
                later,
                "both %s and %s own %s".formatted(earlier.component(), later.component(), later.spelled()),
                "Take it out of %s (%s) or out of %s (%s)."
                        .formatted(
                                earlier.component(),
                                earlier.object().place(),
                                later.component(),
                                later.object().place()));
    }
}
