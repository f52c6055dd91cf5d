package io.stackgate.model.diff;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the files change that a Unit reads. For one that renders nothing, this is all there is to review. */
final class SourceDiff {
    private static final long LARGEST_SHOWN = 1 << 20;

    private record File(Tree tree, Entry entry) {}

    private SourceDiff() {}

    static List<ResourceDiff.Part> between(
            Optional<Unit> before, Optional<Unit> after, Function<Revision, Tree> commits) {
        if (before.flatMap(Unit::source).equals(after.flatMap(Unit::source))) {
            return List.of();
        }
        Map<String, File> was = files(before, commits);
        Map<String, File> is = files(after, commits);
        List<ResourceDiff.Part> parts = new ArrayList<>();
        for (String path : new TreeSet<>(Fields.union(was.keySet(), is.keySet()))) {
            File old = was.get(path);
            File now = is.get(path);
            if (old == null
                    || now == null
                    || !old.entry.id().equals(now.entry.id())
                    || old.entry.mode() != now.entry.mode()) {
                List<ResourceDiff.Field> mode = old != null && now != null && old.entry.mode() != now.entry.mode()
                        ? List.of(new ResourceDiff.Field(
                                "mode",
                                old.entry.mode().octal(),
                                now.entry.mode().octal(),
                                false))
                        : List.of();
                parts.add(new ResourceDiff.Part(
                        ResourceDiff.Type.SOURCE,
                        path,
                        Action.of(old != null, now != null),
                        false,
                        mode,
                        Unified.of(path, text(old), text(now))));
            }
        }
        return parts;
    }

    /** A commit that is gone counts as empty, so that the other side can still be shown. */
    private static Map<String, File> files(Optional<Unit> unit, Function<Revision, Tree> commits) {
        Map<String, File> files = new HashMap<>();
        unit.flatMap(Unit::source)
                .ifPresent(source -> new Faults().check(() -> {
                    Tree commit = commits.apply(source.revision());
                    unit.orElseThrow()
                            .spec()
                            .filesRead(commit)
                            .forEach(path -> commit.entry(path)
                                    .filter(entry -> entry.mode() != Mode.SUBMODULE)
                                    .ifPresent(entry -> files.put(path, new File(commit, entry))));
                }));
        return files;
    }

    private static String text(@Nullable File file) {
        if (file == null) {
            return "";
        }
        long size = file.tree.size(file.entry);
        String text = size > LARGEST_SHOWN ? "\0" : new String(file.tree.read(file.entry), UTF_8);
        return text.indexOf('\0') < 0 ? text : "(binary or large: " + size + " bytes, blob " + file.entry.id() + ")";
    }
}
