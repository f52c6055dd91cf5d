package io.stackgate.base.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One Git tree object. It stays in its stored encoding and is searched and spliced there, so a folder of ten thousand
 * Stacks costs no ten thousand objects for each change.
 */
public final class TreeObject {
    static final TreeObject EMPTY = encode(new byte[0]);

    private static final int ID_LENGTH = 20;

    private final Oid id;
    private final byte[] raw;

    /**
     * Where each entry starts, and after the last one the end. An entry is its mode, a blank, its name, NUL, its id.
     */
    private final int[] starts;

    public TreeObject(Oid id, byte[] raw) {
        this.id = id;
        this.raw = raw;
        IntStream.Builder found = IntStream.builder().add(0);
        for (int at = 0; at < raw.length; found.add(at)) {
            at = indexOf(0, at) + 1 + ID_LENGTH;
        }
        starts = found.build().toArray();
    }

    private static TreeObject encode(byte[] raw) {
        return new TreeObject(Oid.of("tree", raw), raw);
    }

    public Oid id() {
        return id;
    }

    public byte[] raw() {
        return raw;
    }

    int size() {
        return starts.length - 1;
    }

    Entry entry(int index) {
        int name = nameStart(index);
        int end = starts[index + 1];
        return new Entry(
                new String(raw, name, end - ID_LENGTH - 1 - name, UTF_8),
                mode(index),
                new Oid(HexFormat.of().formatHex(raw, end - ID_LENGTH, end)));
    }

    @Nullable
    Entry find(String name) {
        int index = indexOf(name);
        return index < 0 ? null : entry(index);
    }

    /** A copy without the entries of the given names, and with the given entries. */
    TreeObject edit(Collection<String> removed, List<Entry> added) {
        BitSet dropped = new BitSet();
        removed.stream().mapToInt(this::indexOf).filter(index -> index >= 0).forEach(dropped::set);
        NavigableMap<byte[], Entry> sorted = new TreeMap<>(Arrays::compareUnsigned);
        added.forEach(entry -> sorted.put(sortKey(entry.path(), entry.isFolder()), entry));
        ByteArrayOutputStream out = new ByteArrayOutputStream(raw.length + 64 * added.size());
        int copied = 0;
        for (Map.Entry<byte[], Entry> next : sorted.entrySet()) {
            int found = search(next.getKey());
            int place = found < 0 ? -found - 1 : found;
            copy(copied, place, dropped, out);
            copied = place;
            Entry entry = next.getValue();
            out.writeBytes((entry.mode().octal() + " " + entry.path() + "\0").getBytes(UTF_8));
            out.writeBytes(HexFormat.of().parseHex(entry.id().hex()));
        }
        copy(copied, size(), dropped, out);
        return encode(out.toByteArray());
    }

    /** Reports each entry that differs from the other folder's, as before and after. A side that lacks it is null. */
    void compare(TreeObject after, BiConsumer<@Nullable Entry, @Nullable Entry> difference) {
        int i = 0;
        int j = 0;
        while (i < size() || j < after.size()) {
            boolean both = i < size() && j < after.size();
            if (both && Arrays.equals(raw, starts[i], starts[i + 1], after.raw, after.starts[j], after.starts[j + 1])) {
                i++;
                j++;
            } else {
                int order = both ? Arrays.compareUnsigned(sortKey(i), after.sortKey(j)) : i < size() ? -1 : 1;
                difference.accept(order <= 0 ? entry(i++) : null, order >= 0 ? after.entry(j++) : null);
            }
        }
    }

    private void copy(int from, int to, BitSet dropped, ByteArrayOutputStream out) {
        for (int start = dropped.nextClearBit(from); start < to; ) {
            int gap = dropped.nextSetBit(start);
            int end = gap < 0 ? to : Math.min(gap, to);
            out.write(raw, starts[start], starts[end] - starts[start]);
            start = dropped.nextClearBit(end);
        }
    }

    private int indexOf(String name) {
        int asFile = search(sortKey(name, false));
        return asFile >= 0 ? asFile : search(sortKey(name, true));
    }

    private int search(byte[] key) {
        int low = 0;
        int high = size() - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            int order = Arrays.compareUnsigned(sortKey(middle), key);
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return -low - 1;
    }

    /** Git sorts a folder as if its name ended in a slash. */
    private static byte[] sortKey(String name, boolean folder) {
        return (folder ? name + "/" : name).getBytes(UTF_8);
    }

    private byte[] sortKey(int index) {
        boolean folder = mode(index) == Mode.FOLDER;
        byte[] key = Arrays.copyOfRange(raw, nameStart(index), starts[index + 1] - ID_LENGTH - (folder ? 0 : 1));
        if (folder) {
            key[key.length - 1] = '/';
        }
        return key;
    }

    private Mode mode(int index) {
        int bits = 0;
        for (int at = starts[index]; raw[at] != ' '; at++) {
            bits = bits * 8 + raw[at] - '0';
        }
        return Mode.of(bits);
    }

    private int nameStart(int index) {
        return indexOf(' ', starts[index]) + 1;
    }

    private int indexOf(int value, int from) {
        int at = from;
        while (raw[at] != value) {
            at++;
        }
        return at;
    }
}
