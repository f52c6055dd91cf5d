package io.stackgate.outside.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.util.FileSystemUtils;

/** A temporary folder for an outside program, which is removed when it is closed. */
public final class Workspace implements AutoCloseable {
    private static final String PREFIX = "stackgate-";

    private final Path root;

    private Workspace(Path root) {
        this.root = root;
    }

    public static Workspace create() {
        return create("");
    }

    /** Removes what a crash has left of the workspaces with this label. */
    public static void removeAll(String label) {
        try (DirectoryStream<Path> left =
                Files.newDirectoryStream(Path.of(System.getProperty("java.io.tmpdir")), PREFIX + label + "*")) {
            left.forEach(root -> new Workspace(root).close());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Workspace create(String label) {
        try {
            return new Workspace(Files.createTempDirectory(PREFIX + label));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path root() {
        return root;
    }

    /** Variables under which a program finds other programs, and keeps its own files in here. */
    public Map<String, String> environment() {
        return Map.of(
                "PATH", Program.searchPath(), "HOME", root.toString(), "TMPDIR", root.toString(), "LANG", "C.UTF-8");
    }

    public Path write(String path, byte[] content) {
        return write(path, new ByteArrayInputStream(content));
    }

    /** Writes the regular files among the entries. Links are never written, so no program can be led out of here. */
    public void export(Tree tree, Collection<Entry> entries, String folder) {
        for (Entry entry : entries) {
            if (entry.mode().isFile()) {
                Path file = write(RelativePath.join(folder, entry.path()), tree.open(entry));
                if (entry.mode() == Mode.EXECUTABLE) {
                    file.toFile().setExecutable(true);
                }
            }
        }
    }

    /**
     * Writes a whole tree, with those of its links that cannot lead out of it.
     *
     * @return what was left out: the other links, and submodules
     */
    public List<Entry> checkOut(Tree tree, String folder) {
        return checkOut(tree, tree.leaves(), folder);
    }

    /** The same for some of its entries. */
    public List<Entry> checkOut(Tree tree, Collection<Entry> leaves, String folder) {
        export(tree, leaves, folder);
        List<Entry> omitted = new ArrayList<>();
        Map<Path, Path> links = new LinkedHashMap<>();
        for (Entry entry : leaves) {
            if (!entry.mode().isFile()) {
                SymbolicLinks.target(tree, entry)
                        .ifPresentOrElse(
                                target -> links.put(
                                        resolve(RelativePath.join(folder, entry.path())),
                                        resolve(RelativePath.join(folder, target))),
                                () -> omitted.add(entry));
            }
        }
        try {
            // Every folder exists before the first link does, so nothing is ever written through one.
            for (Path link : links.keySet()) {
                Files.createDirectories(requireNonNull(link.getParent()));
            }
            for (Map.Entry<Path, Path> link : links.entrySet()) {
                Path target = requireNonNull(link.getKey().getParent()).relativize(link.getValue());
                Files.createSymbolicLink(link.getKey(), target.toString().isEmpty() ? Path.of(".") : target);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return omitted;
    }

    private Path write(String path, InputStream content) {
        try (content) {
            Path file = resolve(path);
            Files.createDirectories(requireNonNull(file.getParent()));
            Files.copy(content, file);
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Goes through a URI, whose escapes become the name's bytes: under LANG=C, a path cannot be made from accents. */
    public Path resolve(String path) {
        String escaped = URLEncoder.encode(RelativePath.normalize(path), UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return Path.of(URI.create(root.toUri() + escaped));
    }

    @Override
    public void close() {
        try {
            FileSystemUtils.deleteRecursively(root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
