package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.Digest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Optional;

/** A folder of content, each file named by its digest. What is read is hashed, and what is damaged counts as absent. */
record BlobCache(Path folder) {

    Digest keep(byte[] content) {
        Digest digest = Digest.of(content);
        write(digest.hex(), content);
        return digest;
    }

    Optional<byte[]> kept(Digest digest) {
        return read(digest.hex()).filter(bytes -> Digest.of(bytes).equals(digest));
    }

    /** For content that is asked for by something else than its digest. The named file holds only the digest. */
    void keepAs(String name, byte[] content) {
        write(name, keep(content).value().getBytes(UTF_8));
    }

    Optional<byte[]> named(String name) {
        return read(name)
                .map(bytes -> new String(bytes, UTF_8))
                .filter(digest -> digest.matches(PinnedReference.DIGEST))
                .map(Digest::new)
                .flatMap(this::kept);
    }

    private Optional<byte[]> read(String name) {
        try {
            return Optional.of(Files.readAllBytes(folder.resolve(name)));
        } catch (NoSuchFileException absent) {
            return Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void write(String name, byte[] content) {
        if (read(name).filter(kept -> Arrays.equals(kept, content)).isPresent()) {
            return;
        }
        try {
            Path draft = Files.createTempFile(Files.createDirectories(folder), "draft-", null);
            try {
                Files.move(Files.write(draft, content), folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
