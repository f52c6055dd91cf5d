package io.stackgate.outside.git;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.eclipse.jgit.internal.storage.pack.BinaryDelta;

class TreeDeltasProperties {

    @Property(seed = "8", tries = 60)
    void aDeltaRebuildsItsTreeFromItsBase(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        TreeDeltas deltas = new TreeDeltas();
        List<byte[]> versions = new ArrayList<>();
        // Few distinct bytes, so that the common start and end often run into each other.
        byte[] tree = bytes(random, 2000 + random.nextInt(200_000));
        int encoded = 0;
        for (int offset = 0; offset < 8; offset++) {
            versions.add(tree);
            Optional<TreeDeltas.Delta> delta = deltas.next(tree, offset);
            if (delta.isPresent()) {
                encoded++;
                assertThat(Arrays.mismatch(
                                BinaryDelta.apply(
                                        versions.get((int) delta.get().baseOffset()),
                                        delta.get().instructions()),
                                tree))
                        .isEqualTo(-1);
            }
            tree = edited(tree, random);
        }
        assertThat(encoded).isEqualTo(7);
    }

    private static byte[] edited(byte[] tree, Random random) {
        int at = List.of(0, tree.length, random.nextInt(tree.length)).get(random.nextInt(3));
        int rest = Math.min(tree.length, at + random.nextInt(3) * 60);
        byte[] inserted = bytes(random, random.nextInt(3) * 140);
        return ByteBuffer.allocate(at + inserted.length + tree.length - rest)
                .put(tree, 0, at)
                .put(inserted)
                .put(tree, rest, tree.length - rest)
                .array();
    }

    private static byte[] bytes(Random random, int count) {
        byte[] bytes = new byte[count];
        IntStream.range(0, count).forEach(i -> bytes[i] = (byte) (random.nextInt(50) / 49));
        return bytes;
    }
}
