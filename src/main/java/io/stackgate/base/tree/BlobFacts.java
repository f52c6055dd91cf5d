package io.stackgate.base.tree;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.security.DigestInputStream;
import java.util.Arrays;
import java.util.Collection;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;

/** What is known about a blob's content. A blob never changes, so each is read once. */
public final class BlobFacts {
    private static final byte[] LFS_POINTER = "version https://git-lfs.github.com/spec/".getBytes(US_ASCII);
    private static final Pattern REFUSED_NAME = Pattern.compile("(?i)\\.{0,2}|\\.git");
    private static final Cache<Oid, Facts> FACTS =
            Caffeine.newBuilder().maximumSize(100_000).executor(Runnable::run).build();

    /** The content's SHA-256 in hex, and whether it only points to a file that Git LFS holds. */
    public record Facts(String sha256, boolean lfsPointer) {}

    private BlobFacts() {}

    public static Facts of(Tree tree, Entry file) {
        return FACTS.get(file.id(), id -> read(tree, file));
    }

    /** The files in the form in which input hashes and payload digests cover them. */
    public static ArrayNode listing(Tree tree, Collection<Entry> files) {
        ArrayNode listing = Nodes.array();
        files.forEach(file -> listing.addObject()
                .put("path", file.path())
                .put("mode", file.mode().octal())
                .put("contentHash", of(tree, file).sha256()));
        return listing;
    }

    /** Refuses an entry whose content Git does not hold, or whose name no file may have. */
    public static void requireHeld(Tree tree, Entry entry, String folder) {
        String path = RelativePath.join(folder, entry.path());
        if (entry.mode() == Mode.SUBMODULE) {
            throw Problem.invalid(
                    Wording.quote(path)
                            + " is a submodule, whose content this repository does not hold. Commit the files themselves, or leave it out.");
        }
        requireFileName(entry.path(), path);
        if (entry.mode().isFile() && of(tree, entry).lfsPointer()) {
            throw Problem.invalid(
                    Wording.quote(path)
                            + " is a Git LFS pointer, so this repository does not hold its content. Commit the file itself, or leave it out.");
        }
    }

    /** Refuses a path that Git would not check out. */
    public static void requireFileName(String path, String shownAs) {
        if (Arrays.stream(path.split("/", -1)).anyMatch(REFUSED_NAME.asMatchPredicate())) {
            throw Problem.invalid(Wording.quote(shownAs) + " is not a name that a file may have. Rename it.");
        }
    }

    private static Facts read(Tree tree, Entry file) {
        try (DigestInputStream in = new DigestInputStream(tree.open(file), Digest.hasher())) {
            boolean pointer = Arrays.equals(in.readNBytes(LFS_POINTER.length), LFS_POINTER);
            in.transferTo(OutputStream.nullOutputStream());
            return new Facts(Digest.of(in.getMessageDigest()).hex(), pointer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
