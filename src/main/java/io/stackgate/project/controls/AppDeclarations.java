package io.stackgate.project.controls;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.App;
import io.stackgate.model.state.Catalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Apps of one source commit. A file with a fault harms only its own Apps. */
public final class AppDeclarations {
    private static final long CACHED_FILES = 20_000;

    /** One document. If even its name cannot be read, it goes by its file's. */
    private record Declared(
            String name,
            Origin origin,
            @Nullable App app,
            @Nullable Problem fault) {}

    private record Located(Oid id, String path, Catalog catalog) {}

    private static final Cache<Located, List<Declared>> FILES = Caffeine.newBuilder()
            .maximumSize(CACHED_FILES)
            .softValues()
            .executor(Runnable::run)
            .build();
    private static final Cache<Located, AppDeclarations> FOLDERS = Caffeine.newBuilder()
            .maximumSize(64)
            .softValues()
            .executor(Runnable::run)
            .build();

    private final String folder;
    private final NavigableMap<String, List<Declared>> byName = new TreeMap<>();

    private AppDeclarations(Tree commit, String folder, Catalog catalog) {
        this.folder = folder;
        commit.subtree(folder).leaves().stream()
                .filter(file ->
                        Format.stem(file.path().toLowerCase(Locale.ROOT)).isPresent())
                .map(file -> file.at(RelativePath.join(folder, file.path())))
                .flatMap(
                        file -> FILES
                                .get(
                                        new Located(file.id(), file.path(), catalog),
                                        unused -> read(commit, file, catalog))
                                .stream())
                .forEach(declared -> byName.computeIfAbsent(declared.name, unused -> new ArrayList<>())
                        .add(declared));
    }

    public static AppDeclarations in(Tree commit, String folder, Catalog catalog) {
        return FOLDERS.get(
                new Located(commit.subtree(folder).id(), folder, catalog),
                unused -> new AppDeclarations(commit, folder, catalog));
    }

    /** Those with faults too. */
    public NavigableSet<String> names() {
        return Collections.unmodifiableNavigableSet(byName.navigableKeySet());
    }

    public Stream<App> valid() {
        return byName.keySet().stream().flatMap(name -> find(name).stream());
    }

    public Optional<App> find(String name) {
        return Optional.ofNullable(byName.get(name))
                .filter(found -> found.size() == 1)
                .map(found -> found.get(0).app);
    }

    public Optional<Problem> faultOf(String name) {
        return Optional.ofNullable(byName.get(name))
                .map(found -> found.size() == 1
                        ? found.get(0).fault
                        : found.get(1)
                                .origin
                                .refuse(
                                        "/metadata/name",
                                        "The App %s is declared twice: here and at %s. Rename or remove one."
                                                .formatted(
                                                        Wording.quote(name),
                                                        found.get(0).origin.place())));
    }

    public App require(String name) {
        return find(name)
                .orElseThrow(() -> faultOf(name)
                        .map(fault -> new Problem(fault.code(), fault.faults()))
                        .orElseGet(() -> Problem.notFound("There is no App %s below %s. %s"
                                .formatted(Wording.quote(name), folder, Wording.choices(name, names())))));
    }

    /** Other tools' documents may lie in the folder too. */
    private static List<Declared> read(Tree commit, Entry file, Catalog catalog) {
        String stem = RelativePath.lastSegment(file.path()).replaceFirst("\\.\\w+$", "");
        try {
            if (!file.mode().isFile()) {
                throw Problem.invalid(Fault.in(file.path(), "It must be a regular file. Put the App itself here."));
            }
            return commit.source(file, Limits.AUTHORED).documents(Limits.AUTHORED).stream()
                    .filter(document ->
                            Nodes.text(document.tree().path("apiVersion")).startsWith("stackgate.io")
                                    || Nodes.text(document.tree().path("kind")).equalsIgnoreCase("App"))
                    .map(document -> declared(
                            document,
                            document.tree()
                                    .at("/metadata/name")
                                    .stringValueOpt()
                                    .orElse(stem),
                            catalog))
                    .toList();
        } catch (Problem fault) {
            if (fault.code().isTransient()) {
                throw fault;
            }
            return List.of(new Declared(stem, Origin.file(file.path()), null, fault));
        }
    }

    private static Declared declared(Document document, String name, Catalog catalog) {
        try {
            return new Declared(name, document, App.read(document, catalog), null);
        } catch (Problem fault) {
            return new Declared(name, document, null, fault);
        }
    }
}
