package io.stackgate.workflow.write.releases;

import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.model.resource.ApiGroups;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order in which an App's Releases move on, and what the service has last seen of its sources. This is a released format: fields may
 * be added with a default, and none may change.
 *
 * @param recent newest first. When the sources go back to what an earlier Release was made from, that one has another turn
 * @param inputs those of the App at the default branch's head
 * @param followed for each followed repository its tag or, for a moving tag, its digest
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "ReleaseOrder")
public record ReleaseOrder(
        int count, List<Turn> recent, @Nullable Digest inputs, Map<String, String> followed) {
    static final ReleaseOrder NONE = new ReleaseOrder(0, List.of(), null, Map.of());
    private static final int REMEMBERED = 100;

    public record Turn(int release, int turn) {}

    public Optional<Turn> newest() {
        return recent.stream().findFirst();
    }

    /** 0 for one that is too old to be remembered. */
    public int turnOf(int release) {
        return recent.stream()
                .filter(turn -> turn.release == release)
                .mapToInt(Turn::turn)
                .findFirst()
                .orElse(0);
    }

    public ReleaseOrder leading(int release) {
        if (newest().filter(turn -> turn.release == release).isPresent()) {
            return this;
        }
        Turn next = new Turn(release, newest().map(Turn::turn).orElse(0) + 1);
        return new ReleaseOrder(
                Math.max(count, release),
                Stream.concat(Stream.of(next), recent.stream().filter(turn -> turn.release != release))
                        .limit(REMEMBERED)
                        .toList(),
                inputs,
                followed);
    }

    public ReleaseOrder having(Digest seenInputs, Map<String, String> seenImages) {
        return new ReleaseOrder(count, recent, seenInputs, seenImages);
    }
}
