package io.stackgate.base.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.eclipse.jgit.dircache.DirCache;
import org.eclipse.jgit.dircache.DirCacheBuilder;
import org.eclipse.jgit.dircache.DirCacheEntry;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;

class TreeProperties {
    /** Names that sort differently as files and as folders. */
    private static final List<String> NAMES = List.of("a", "a.b", "a-b", "a0", "é", "b");

    @Property(seed = "2", tries = 200)
    void editsGiveTheTreeThatGitWouldAndDiffsFindExactlyThem(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Map<String, String> files = new TreeMap<>();
        Tree tree = Tree.empty(ObjectSource.NONE);
        for (int round = 0; round < 4; round++) {
            Map<String, String> before = new TreeMap<>(files);
            Tree earlier = tree;
            for (int i = 0; i < 5; i++) {
                String path = random.ints(1 + random.nextInt(3), 0, NAMES.size())
                        .mapToObj(NAMES::get)
                        .collect(joining("/"));
                boolean put = random.nextInt(4) > 0;
                files.keySet()
                        .removeIf(
                                other -> (other + "/").startsWith(path + "/") || (put && path.startsWith(other + "/")));
                if (put) {
                    files.put(path, "content " + random.nextInt(3));
                }
                tree = (put
                                ? tree.edit().put(path, files.get(path).getBytes(UTF_8))
                                : tree.edit().remove(path))
                        .build();
            }
            assertThat(tree.id().hex()).isEqualTo(idOf(files));
            assertThat(earlier.changedPaths(tree))
                    .containsExactlyInAnyOrderElementsOf(
                            Stream.concat(before.keySet().stream(), files.keySet().stream())
                                    .distinct()
                                    .filter(path -> !Objects.equals(before.get(path), files.get(path)))
                                    .toList());
        }
    }

    private static String idOf(Map<String, String> files) throws IOException {
        try (ObjectInserter hasher = new ObjectInserter.Formatter() {
            @Override
            public ObjectId insert(int type, long length, InputStream in) throws IOException {
                return idFor(type, length, in);
            }
        }) {
            DirCache index = DirCache.newInCore();
            DirCacheBuilder builder = index.builder();
            files.forEach((path, content) -> {
                DirCacheEntry entry = new DirCacheEntry(path);
                entry.setFileMode(FileMode.REGULAR_FILE);
                entry.setObjectId(hasher.idFor(Constants.OBJ_BLOB, content.getBytes(UTF_8)));
                builder.add(entry);
            });
            builder.finish();
            return index.writeTree(hasher).name();
        }
    }
}
