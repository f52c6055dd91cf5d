package io.stackgate.workflow.write.releases;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.tree.Revision;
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
 * @param imagesAt the last commit of the default branch for which CI has named an image
 */
@Tag(field = "apiVersion", value = ApiGroups.STACKGATE)
@Tag(field = "kind", value = "ReleaseOrder")
public record ReleaseOrder(
        int count,
        List<Turn> recent,
        @Nullable Digest inputs,
        Map<String, String> followed,
        @Nullable Revision imagesAt) {
    static final ReleaseOrder NONE = new ReleaseOrder(0, List.of(), null, Map.of(), null);
    private static final int REMEMBERED = 100;

    /** {@code merged} says that the default branch has had the same, under whichever commit. */
    public record Turn(
            int release, int turn, @Default("false") boolean merged) {}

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

    /** With a Release that has no turn: it moves only when someone names it. */
    public ReleaseOrder counting(int release) {
        return new ReleaseOrder(Math.max(count, release), recent, inputs, followed, imagesAt);
    }

    public ReleaseOrder builtAt(Revision commit) {
        return new ReleaseOrder(count, recent, inputs, followed, commit);
    }

    public ReleaseOrder leading(int release, boolean merged) {
        if (newest().filter(turn -> turn.release == release && (turn.merged || !merged))
                .isPresent()) {
            return this;
        }
        Turn next = new Turn(release, newest().map(Turn::turn).orElse(0) + 1, merged);
        return new ReleaseOrder(
                Math.max(count, release),
                Stream.concat(Stream.of(next), recent.stream().filter(turn -> turn.release != release))
                        .limit(REMEMBERED)
                        .toList(),
                inputs,
                followed,
                imagesAt);
    }

    public ReleaseOrder having(Digest seenInputs, Map<String, String> seenImages) {
        return new ReleaseOrder(count, recent, seenInputs, seenImages, imagesAt);
    }
}
