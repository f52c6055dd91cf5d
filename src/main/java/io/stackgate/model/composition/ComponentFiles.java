package io.stackgate.model.composition;

import io.stackgate.base.document.Format;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import java.util.SortedMap;
import java.util.TreeMap;

/** Which files of the repository make a component, and what they are called in its bundle. */
public final class ComponentFiles {
    private ComponentFiles() {}

    /** A single file is named after the component. Of a folder, every YAML and JSON file counts, and
     * so do links and submodules, which may stand for such files and are refused when read. */
    public static SortedMap<String, Entry> of(Tree repository, Entry source, String component) {
        SortedMap<String, Entry> files = new TreeMap<>(JsonWriter.BY_CODE_POINT);
        if (source.isFolder()) {
            repository.subtree(source).leaves().stream()
                    .filter(file ->
                            Format.stem(file.path()).isPresent() || !file.mode().isFile())
                    .forEach(file -> files.put(file.path(), file.at(RelativePath.join(source.path(), file.path()))));
        } else {
            files.put(fileName(component), source);
        }
        Limits.PAYLOAD.checkSize(
                source.path(),
                files.values().stream()
                        .filter(file -> file.mode().isFile())
                        .mapToLong(repository::size)
                        .sum());
        return files;
    }

    public static String fileName(String name) {
        return name.replaceAll("[^\\w.-]", "-") + ".yaml";
    }
}
