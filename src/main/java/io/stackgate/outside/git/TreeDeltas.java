package io.stackgate.outside.git;

import static java.util.Comparator.comparingInt;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;
import org.eclipse.jgit.internal.storage.pack.DeltaEncoder;

/**
 * Encodes a large tree as a change to one that came shortly before it in a pack. One commit's tree differs from the
 * next one's in one place, so comparing their two ends finds what JGit's general search finds at a hundred times the
 * cost.
 */
final class TreeDeltas {
    private static final int SMALLEST_TREE = 512;
    private static final int WINDOW = 24;

    /** Git's default, which bounds the work of reading one object. */
    private static final int DEEPEST_CHAIN = 50;

    /** The instructions, and where in the pack the tree is that they apply to. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Delta(long baseOffset, byte[] instructions) {}

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Base(byte[] content, long offset, int depth) {}

    /** How many bytes a tree has in common with a base at its start and at its end. */
    private record Overlap(Base base, int head, int tail) {
        static Overlap of(Base base, byte[] tree) {
            byte[] old = base.content;
            int shorter = Math.min(old.length, tree.length);
            int mismatch = Arrays.mismatch(old, tree);
            int head = mismatch < 0 ? shorter : mismatch;
            int tail = 0;
            while (tail < shorter - head && old[old.length - 1 - tail] == tree[tree.length - 1 - tail]) {
                tail++;
            }
            return new Overlap(base, head, tail);
        }

        int size() {
            return head + tail;
        }
    }

    private final Deque<Base> recent = new ArrayDeque<>();

    /** Notes a tree that is about to be written at an offset, and returns its delta if one is worth it. */
    Optional<Delta> next(byte[] tree, long offset) throws IOException {
        if (tree.length < SMALLEST_TREE) {
            return Optional.empty();
        }
        Optional<Overlap> similar = recent.stream()
                .map(base -> Overlap.of(base, tree))
                .max(comparingInt(Overlap::size))
                .filter(overlap -> overlap.size() > tree.length / 2);
        // The tree takes its predecessor's place, so that the window holds one of each folder.
        similar.ifPresent(overlap -> recent.removeIf(base -> base.offset == overlap.base.offset));
        Optional<Overlap> used = similar.filter(overlap -> overlap.base.depth < DEEPEST_CHAIN);
        recent.addFirst(new Base(
                tree, offset, used.map(overlap -> overlap.base.depth + 1).orElse(0)));
        if (recent.size() > WINDOW) {
            recent.removeLast();
        }
        return used.isEmpty() ? Optional.empty() : Optional.of(encode(used.get(), tree));
    }

    private static Delta encode(Overlap overlap, byte[] tree) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        int baseLength = overlap.base.content.length;
        DeltaEncoder delta = new DeltaEncoder(out, baseLength, tree.length);
        delta.copy(0, overlap.head);
        delta.insert(tree, overlap.head, tree.length - overlap.size());
        delta.copy(baseLength - overlap.tail, overlap.tail);
        return new Delta(overlap.base.offset, out.toByteArray());
    }
}
