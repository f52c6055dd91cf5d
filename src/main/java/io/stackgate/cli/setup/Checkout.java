package io.stackgate.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.cli.shell.Exit;
import io.stackgate.cli.shell.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The files of a working copy that Git would commit, as they are on disk. */
record Checkout(Path root, Tree files) {
    private static final long LARGEST = 4 << 20;

    private static final Pattern OBJECT = Pattern.compile("(?m)^apiVersion:(?!.*(?:gitopsctr|stackgate)\\.io/)");

    /** Of all but text that may be a manifest, only the name is read. */
    static Checkout of(Shell shell) throws IOException {
        Path root = Path.of(shell.git("rev-parse", "--show-toplevel")
                .orElseThrow(() -> new Exit(
                        Exit.USAGE,
                        "This is no checkout of a Git repository, or git is not installed. Run it in one.")));
        TreeEdit files = Tree.empty(ObjectSource.NONE).edit();
        for (String path : shell.git(
                        "-C", root.toString(), "ls-files", "-z", "--cached", "--others", "--exclude-standard")
                .orElse("")
                .split("\0", -1)) {
            Path file = root.resolve(path);
            if (Files.isSymbolicLink(file)) {
                files.put(
                        path,
                        Mode.SYMLINK,
                        Files.readSymbolicLink(file).toString().getBytes(UTF_8));
            } else if (Files.isRegularFile(file)) {
                files.put(
                        path,
                        path.matches("(?is).*(\\.(ya?ml|json|helmignore)|kustomization)") && Files.size(file) <= LARGEST
                                ? Files.readAllBytes(file)
                                : new byte[0]);
            }
        }
        return new Checkout(root, files.build());
    }

    /** As far as a name can be made of its folder's. */
    String name() {
        return ServiceSource.nameOf(String.valueOf(root.getFileName()));
    }

    /** None for a file that is not YAML, such as a chart's template. */
    List<JsonNode> documents(String path) {
        return files
                .file(path)
                .filter(file -> file.mode().isFile())
                .flatMap(file -> new Faults()
                        .attempt(() -> files.source(file, Limits.MANIFEST).documents(Limits.MANIFEST)))
                .orElse(List.of())
                .stream()
                .map(Document::tree)
                .toList();
    }

    /** A file that only looks like a manifest counts too, so that it is refused with its fault when it is rendered, and is not left out. */
    boolean holdsObjects(String path) {
        List<JsonNode> documents = documents(path);
        return documents.isEmpty()
                ? files.file(path)
                        .filter(file -> OBJECT.matcher(new String(files.read(file), UTF_8))
                                .find())
                        .isPresent()
                : documents.stream()
                        .anyMatch(document -> document.has("kind")
                                && (document.has("metadata") || document.has("items"))
                                && !Nodes.text(document.path("apiVersion"))
                                        .matches("|(?:(?:unit\\.)?gitopsctr|stackgate)\\.io/.*|skaffold/.*"));
    }

    /** The YAML files and JSON manifests of each folder that has some. The root is the empty path. */
    NavigableMap<String, List<String>> yamlByFolder() {
        return files.leaves().stream()
                .map(Entry::path)
                .filter(path -> path.matches("(?s).*(\\.ya?ml|Kustomization)")
                        || (path.endsWith(".json") && holdsObjects(path)))
                .collect(groupingBy(RelativePath::parent, TreeMap::new, toList()));
    }
}
