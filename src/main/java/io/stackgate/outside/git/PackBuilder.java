package io.stackgate.outside.git;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.apache.commons.io.function.IOFunction;
import org.eclipse.jgit.internal.storage.file.BasePackIndexWriter;
import org.eclipse.jgit.internal.storage.file.ObjectDirectory;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.transport.PackedObjectInfo;
import org.eclipse.jgit.util.io.CountingOutputStream;

/** Writes one pack and its index, durably, as gitformat-pack(5) describes them. */
final class PackBuilder {
    private static final int VERSION = 2;

    private final MessageDigest checksum = Constants.newMessageDigest();
    private final CRC32 crc = new CRC32();
    private final TreeDeltas deltas = new TreeDeltas();
    private final List<PackedObjectInfo> index = new ArrayList<>();
    private final CountingOutputStream out;
    private final Deflater deflater;

    private PackBuilder(OutputStream file, Deflater deflater) {
        this.out = new CountingOutputStream(new CheckedOutputStream(new DigestOutputStream(file, checksum), crc));
        this.deflater = deflater;
    }

    /** Returns the pack's file. No id may be given twice. */
    static Path write(ObjectDirectory directory, Collection<ObjectId> ids, IOFunction<ObjectId, ObjectLoader> source)
            throws IOException {
        Path packDraft = ObjectFiles.draftIn(directory);
        Path indexDraft = ObjectFiles.draftIn(directory);
        Deflater deflater = new Deflater(Deflater.BEST_SPEED);
        try {
            byte[] name;
            try (OutputStream pack = create(packDraft);
                    OutputStream index = create(indexDraft)) {
                PackBuilder builder = new PackBuilder(pack, deflater);
                name = builder.writeAll(ids, source);
                builder.index.sort(Comparator.naturalOrder());
                BasePackIndexWriter.createVersion(index, VERSION).write(builder.index, name);
            }
            ObjectFiles.sync(packDraft);
            ObjectFiles.sync(indexDraft);
            Path folder = Files.createDirectories(directory.getPackDirectory().toPath());
            String stem = "pack-" + HexFormat.of().formatHex(name);
            Path pack = Files.move(packDraft, folder.resolve(stem + ".pack"), StandardCopyOption.ATOMIC_MOVE);
            // A pack is found by its index, so that comes last.
            Files.move(indexDraft, folder.resolve(stem + ".idx"), StandardCopyOption.ATOMIC_MOVE);
            directory.openPack(pack.toFile());
            return pack;
        } finally {
            deflater.end();
            Files.deleteIfExists(packDraft);
            Files.deleteIfExists(indexDraft);
        }
    }

    private static OutputStream create(Path file) throws IOException {
        return new BufferedOutputStream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), 1 << 16);
    }

    /** Returns the checksum, with which the pack ends. */
    private byte[] writeAll(Collection<ObjectId> ids, IOFunction<ObjectId, ObjectLoader> source) throws IOException {
        out.write(ByteBuffer.allocate(12)
                .put(Constants.PACK_SIGNATURE)
                .putInt(VERSION)
                .putInt(ids.size())
                .array());
        for (ObjectId id : ids) {
            PackedObjectInfo entry = new PackedObjectInfo(id);
            entry.setOffset(out.getCount());
            crc.reset();
            writeObject(source.apply(id));
            entry.setCRC((int) crc.getValue());
            index.add(entry);
        }
        byte[] sum = checksum.digest();
        out.write(sum);
        return sum;
    }

    private void writeObject(ObjectLoader object) throws IOException {
        long offset = out.getCount();
        Optional<TreeDeltas.Delta> delta = object.getType() == Constants.OBJ_TREE && !object.isLarge()
                ? deltas.next(object.getCachedBytes(), offset)
                : Optional.empty();
        deflater.reset();
        DeflaterOutputStream content = new DeflaterOutputStream(out, deflater, 2048);
        if (delta.isPresent()) {
            writeHeader(Constants.OBJ_OFS_DELTA, delta.get().instructions().length);
            writeDistance(offset - delta.get().baseOffset(), 0);
            content.write(delta.get().instructions());
        } else {
            writeHeader(object.getType(), object.getSize());
            object.copyTo(content);
        }
        content.finish();
    }

    /** Three bits of type and four of the size, then seven more of the size for as long as the top bit is set. */
    private void writeHeader(int type, long size) throws IOException {
        int next = (type << 4) | (int) (size & 0x0f);
        for (long rest = size >>> 4; rest != 0; rest >>>= 7) {
            out.write(next | 0x80);
            next = (int) (rest & 0x7f);
        }
        out.write(next);
    }

    /** Seven bits at a time, highest first, where each byte but the last counts from one. */
    private void writeDistance(long distance, int more) throws IOException {
        if (distance >>> 7 != 0) {
            writeDistance((distance >>> 7) - 1, 0x80);
        }
        out.write((int) (distance & 0x7f) | more);
    }
}
