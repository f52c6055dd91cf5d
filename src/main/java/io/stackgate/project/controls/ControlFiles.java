package io.stackgate.project.controls;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds every Policy and Environment below a folder, whatever its file is called, so that none is ignored. Each object is read once. */
final class ControlFiles {
    /** These are far smaller, and the folder may hold anything. */
    private static final long LARGEST = 256 << 10;

    static final String POLICY = "Policy";
    static final String ENVIRONMENT = "Environment";

    /** Other tools have kinds of these names too. */
    private static final Map<String, String> GROUPS = Map.of(POLICY, "stackgate.io/", ENVIRONMENT, "gitopsctr.io/");

    private static final Pattern KIND = Pattern.compile("kind[\"']?\\s*:\\s*[\"']?(Policy|Environment)\\b");
    private static final Cache<Oid, List<Found>> KNOWN =
            Caffeine.newBuilder().maximumSize(50_000).executor(Runnable::run).build();

    /** A document, with the name that it gives itself; that is empty if it cannot be read. */
    record Found(String kind, String path, int line, String name) {
        Found at(String other) {
            return new Found(kind, other, line, name);
        }

        Found below(String folder) {
            return at(RelativePath.join(folder, path));
        }

        Fault fault(String message) {
            return new Fault(path, line, null, "/kind", message);
        }
    }

    private ControlFiles() {}

    static List<Found> below(Tree tree, String folder) {
        return inFolder(tree.subtree(folder)).stream()
                .map(found -> found.below(folder))
                .toList();
    }

    private static List<Found> inFolder(Tree folder) {
        return remembered(
                folder.id(),
                () -> folder.children().stream()
                        .flatMap(entry -> entry.isFolder()
                                ? inFolder(folder.subtree(entry)).stream().map(found -> found.below(entry.path()))
                                : entry.mode().isFile()
                                        ? remembered(entry.id(), () -> inFile(folder, entry)).stream()
                                                .map(found -> found.at(entry.path()))
                                        : Stream.empty())
                        .toList());
    }

    private static List<Found> inFile(Tree folder, Entry file) {
        if (folder.size(file) > LARGEST) {
            return List.of();
        }
        SourceFile source = new SourceFile("", folder.read(file));
        String text = new Faults().attempt(source::text).orElse("");
        Matcher kind = KIND.matcher(text);
        if (!kind.find() || !text.contains(GROUPS.get(kind.group(1)))) {
            return List.of();
        }
        int line = (int) text.substring(0, kind.start() + 1).lines().count();
        return new Faults()
                .attempt(() -> source.documents(Limits.AUTHORED).stream()
                        .filter(document -> Optional.ofNullable(
                                        GROUPS.get(Nodes.text(document.tree().path("kind"))))
                                .filter(Nodes.text(document.tree().path("apiVersion"))::startsWith)
                                .isPresent())
                        .map(document -> new Found(
                                Nodes.text(document.tree().path("kind")),
                                "",
                                requireNonNullElse(document.fault("/kind", "").line(), line),
                                Nodes.text(document.tree().at("/metadata/name"))))
                        .toList())
                // A page of notes may quote a Policy, but has it in a fence.
                .orElseGet(() -> text.contains("```") ? List.of() : List.of(new Found(kind.group(1), "", line, "")));
    }

    /** Not with the cache's own loading, which may not recurse. */
    private static List<Found> remembered(Oid id, Supplier<List<Found>> search) {
        List<Found> found = KNOWN.getIfPresent(id);
        if (found == null) {
            found = search.get();
            KNOWN.put(id, found);
        }
        return found;
    }
}
