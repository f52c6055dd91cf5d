package io.stackgate.kinds.kubernetes.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Redaction;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.Oid;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.manifest.Manifests;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Lays out all that a kustomization reads, and nothing else. Each kustomization is written anew from what was checked here, with every
 * path inside the layout, so Kustomize finds no address to fetch and no file of the machine to read.
 */
public final class KustomizeFiles {
    public static final List<String> NAMES = List.of("kustomization.yaml", "kustomization.yml", "Kustomization");

    private static final int MOST_KUSTOMIZATIONS = 1000;
    private static final Set<String> OF_PLUGIN_FOLDERS = Set.of("apiversion", "kind", "metadata", "resources", "bases");

    /** Gives the commit that a remote base names, or nothing if only the own repository's files are of interest. */
    public interface Remotes extends Function<RemoteBase, Optional<Tree>> {}

    /** A folder of one commit. {@code home} is where that commit is laid out. */
    private record Place(CommitFiles commit, String home, String folder) {
        String laidOut() {
            return RelativePath.join(home, folder);
        }
    }

    private final Remotes remotes;
    private final Faults faults;
    private final Map<String, Supplier<byte[]>> files = new TreeMap<>();
    /** Each kustomization that has been laid out, with the namespace that it has inherited. */
    private final Map<String, String> visited = new HashMap<>();

    private final Map<Oid, CommitFiles> others = new HashMap<>();
    private final List<InflatedChart> charts = new ArrayList<>();
    private final List<Supplier<SourceFile>> manifests = new ArrayList<>();
    private final List<Supplier<String>> secrets = new ArrayList<>();
    private String root = "";
    private long size;

    /** Faults are kept and the rest is still read, so that what it reads can be told of any commit. */
    public KustomizeFiles(
            CommitFiles commit, String folder, @Nullable String namespace, Remotes remotes, Faults faults) {
        this.remotes = remotes;
        this.faults = faults;
        faults.check(() -> {
            Place top =
                    new Place(commit, "repository", commit.require("", folder).path());
            root = top.laidOut();
            new Kustomization(top, null, requireNonNullElse(namespace, "")).add(namespace);
        });
    }

    /** The folder of the layout that is to be built. */
    public String root() {
        return root;
    }

    public Tree tree() {
        Limits.PAYLOAD.checkSize(root, size);
        TreeEdit layout = Tree.empty(ObjectSource.NONE).edit();
        files.forEach((path, content) -> layout.put(path, content.get()));
        return layout.build();
    }

    /** Those whose objects are still to be put into the layout. */
    public List<InflatedChart> charts() {
        return charts;
    }

    /** The files of objects and patches. */
    public Stream<SourceFile> manifests() {
        return manifests.stream().map(Supplier::get);
    }

    /** The texts that Secrets are generated from. */
    public Stream<String> secrets() {
        return secrets.stream().map(Supplier::get);
    }

    /** Go reads a field in any case. */
    private static String field(String written) {
        return written.toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
    }

    private final class Kustomization {
        private final Place place;

        /** If it lists the settings of plugins: the kustomization that uses them, from whose folder their paths start. */
        private final @Nullable Kustomization user;

        private String namespace;

        Kustomization(Place place, @Nullable Kustomization user, String namespace) {
            this.place = place;
            this.user = user;
            this.namespace = namespace;
        }

        void add(@Nullable String forcedNamespace) {
            if (visited.putIfAbsent(place.laidOut() + (user == null ? "" : " for " + user.place.laidOut()), namespace)
                    != null) {
                return;
            }
            Entry file = find();
            List<Document> documents = place.commit.documents(file);
            if (documents.size() != 1 || !(documents.get(0).tree() instanceof ObjectNode written)) {
                throw Problem.invalid(Fault.in(
                        file.path(),
                        "A kustomization is one mapping, such as 'resources: [deployment.yaml]'. Write that."));
            }
            Origin origin = documents.get(0);
            namespace = forcedNamespace == null
                    ? written.path("namespace")
                            .stringValueOpt()
                            .filter(own -> !own.isEmpty())
                            .orElse(namespace)
                    : forcedNamespace;
            ObjectNode checked = Nodes.object();
            written.forEachEntry((name, value) -> checked.set(
                    name,
                    at(
                            origin,
                            Nodes.pointer("", name),
                            value,
                            () -> checked(name, value, origin.below(Nodes.pointer("", name))))));
            checked.removeIf(JsonNode::isMissingNode);
            addCharts(written, checked, origin);
            if (forcedNamespace != null) {
                checked.put("namespace", forcedNamespace);
            }
            files.put(
                    place.laidOut() + "/" + NAMES.get(0),
                    () -> JsonWriter.forYamlParser(checked).getBytes(UTF_8));
        }

        private Entry find() {
            List<Entry> found = NAMES.stream()
                    .flatMap(name -> place.commit.find(place.folder, name).stream())
                    .filter(entry -> !entry.isFolder())
                    .map(place.commit::note)
                    .toList();
            String folder = Wording.quote(place.folder.isEmpty() ? "." : place.folder);
            if (found.size() != 1) {
                throw Problem.invalid(
                        found.isEmpty()
                                ? folder
                                        + " holds no kustomization.yaml. Name a folder that does, or render plain files with type: plain."
                                : folder + " holds several kustomizations. Keep one.");
            }
            if (visited.size() > MOST_KUSTOMIZATIONS) {
                throw new Problem(
                        ErrorCode.TOO_LARGE,
                        "The build reads more than the limit of " + MOST_KUSTOMIZATIONS
                                + " kustomizations. Split it into several Units.");
            }
            return found.get(0);
        }

        private JsonNode checked(String name, JsonNode value, Origin origin) {
            if (user != null && !OF_PLUGIN_FOLDERS.contains(field(name))) {
                throw Problem.invalid(
                        "A folder with the settings of transformers or generators can only list them under resources. Write the settings out.");
            }
            return switch (field(name)) {
                case "resources", "bases", "components" -> each(value, origin, path -> resource(path, user));
                case "generators", "transformers", "validators" ->
                    each(
                            value,
                            origin,
                            text -> isInline(text)
                                    ? plugins(SourceFile.of("an inline plugin", text)
                                            .documents(Limits.PRINTED, Dialect.KUBECTL))
                                    : resource(text, this));
                case "helmcharts", "helmglobals" -> {
                    if (!name.equals("helmCharts") && !name.equals("helmGlobals")) {
                        throw Problem.invalid("Write this field as helmCharts or helmGlobals.");
                    }
                    yield MissingNode.getInstance();
                }
                case "helmchartinflationgenerator" ->
                    throw Problem.invalid("Write this as helmCharts, which 'kustomize edit fix' does.");
                default -> withFiles(name, value, origin);
            };
        }

        /** A field of a kustomization, of an entry in it or of a plugin's settings. */
        private JsonNode withFiles(String name, JsonNode value, Origin origin) {
            return switch (field(name)) {
                case "path", "targetfilepath" -> each(value, origin, path -> path.isEmpty() ? path : file(path, true));
                case "crds", "configurations" -> each(value, origin, path -> file(path, true));
                case "patchesstrategicmerge", "paths" ->
                    each(value, origin, text -> isInline(text) ? text : file(text, true));
                case "env", "envs" -> each(value, origin, path -> path.isEmpty() ? path : file(path, false));
                case "files" ->
                    each(
                            value,
                            origin,
                            source -> source.substring(0, source.indexOf('=') + 1)
                                    + file(source.substring(source.indexOf('=') + 1), false));
                case "literals" -> {
                    Nodes.texts(value).forEach(literal -> secrets.add(() -> literal));
                    yield value;
                }
                case "<<" -> throw origin.refuse("", "Kustomize would merge what stands under this key. Write it out.");
                case "openapi" -> entry(value, origin);
                case "patches", "patchesjson6902", "replacements", "configmapgenerator", "secretgenerator" ->
                    Nodes.map(value, (index, item) -> entry(item, origin.below("/" + index)));
                default -> value;
            };
        }

        private JsonNode entry(JsonNode entry, Origin origin) {
            return entry.isObject()
                    ? Nodes.map(entry, (name, value) -> withFiles(name, value, origin.below(Nodes.pointer("", name))))
                    : entry;
        }

        private String resource(String written, @Nullable Kustomization plugins) {
            Optional<RemoteBase> remote = RemoteBase.parse(written);
            if (remote.isPresent()) {
                if (remote.get().ref().isEmpty() && written.matches("(?i)https?:.*\\.(ya?ml|json)")) {
                    throw outside(written);
                }
                return remotes.apply(remote.get())
                        .map(tree -> {
                            CommitFiles commit = others.computeIfAbsent(tree.id(), unused -> new CommitFiles(tree));
                            return folder(
                                    new Place(
                                            commit,
                                            "remote/" + tree.id(),
                                            commit.require("", remote.get().folder())
                                                    .path()),
                                    plugins);
                        })
                        .orElse(written);
            }
            Entry found = place.commit.require(place.folder, written);
            if (found.isFolder()) {
                return folder(new Place(place.commit, place.home, found.path()), plugins);
            }
            if (plugins == null) {
                return file(written, true);
            }
            String settings = plugins.plugins(place.commit.documents(place.commit.note(found)));
            return put(
                    ".stackgate/" + found.id() + "-" + Digest.of(settings).hex() + ".yaml",
                    () -> settings.getBytes(UTF_8));
        }

        /** A chart is rendered for the namespace that it inherits, so a base is laid out once for each. */
        private String folder(Place named, @Nullable Kustomization plugins) {
            boolean again = !charts.isEmpty()
                    && !visited.getOrDefault(named.laidOut(), namespace).equals(namespace);
            Place other = again
                    ? new Place(
                            named.commit,
                            "in/" + Digest.of(named.home + " " + namespace).hex(),
                            named.folder)
                    : named;
            new Kustomization(other, plugins, namespace).add(null);
            List<String> from = List.of(place.laidOut().split("/", -1));
            List<String> to = List.of(other.laidOut().split("/", -1));
            int shared = (int) IntStream.range(0, Math.min(from.size(), to.size()))
                    .takeWhile(i -> from.get(i).equals(to.get(i)))
                    .count();
            return "./" + "../".repeat(from.size() - shared) + String.join("/", to.subList(shared, to.size()));
        }

        private String plugins(List<Document> settings) {
            return Manifests.write(settings.stream()
                    .map(plugin -> {
                        if (!Nodes.text(plugin.tree().path("apiVersion")).equals("builtin")
                                || plugin.tree().has("items")
                                || Nodes.text(plugin.tree().path("kind")).startsWith("Helm")) {
                            throw plugin.refuse(
                                    "/apiVersion",
                                    "No plugin is run, only what is built into Kustomize. Commit the plugin's output; for a chart, use helmCharts.");
                        }
                        return entry(plugin.tree(), plugin);
                    })
                    .toList());
        }

        /** Kustomize reads no file outside the kustomization's folder, so such a one is copied in, under its own name. */
        private String file(String written, boolean yaml) {
            if (written.matches("(?i)https?:.*")) {
                throw outside(written);
            }
            Entry found = place.commit.file(place.folder, written);
            Supplier<SourceFile> source = () -> place.commit.tree().source(found, Limits.PRINTED);
            size += place.commit.tree().size(found);
            if (yaml) {
                manifests.add(source);
            } else {
                secrets.add(() -> new String(source.get().bytes(), UTF_8));
            }
            String name = RelativePath.lastSegment(written);
            boolean inside =
                    !List.of(written.split("/", -1)).contains("..") && !NAMES.contains(name) && !written.contains(":");
            return put(
                    inside ? RelativePath.normalize(written) : ".stackgate/" + found.id() + "/" + name,
                    () -> yaml
                            ? source.get().text().getBytes(UTF_8)
                            : source.get().bytes());
        }

        private String put(String path, Supplier<byte[]> content) {
            files.putIfAbsent(place.laidOut() + "/" + path, content);
            return path;
        }

        private void addCharts(ObjectNode written, ObjectNode checked, Origin origin) {
            String home = written.at("/helmGlobals/chartHome").asString("charts");
            for (int i = 0; i < written.path("helmCharts").size(); i++) {
                JsonNode entry = written.get("helmCharts").path(i);
                String into = ".stackgate/chart-" + i + ".yaml";
                Origin at = origin.below("/helmCharts/" + i);
                at(at, "", entry, () -> {
                    charts.add(InflatedChart.of(
                            entry,
                            place.commit,
                            place.folder,
                            home,
                            namespace,
                            place.laidOut() + "/" + into,
                            at,
                            faults));
                    return entry;
                });
                checked.set(
                        "resources",
                        Nodes.array()
                                .addAll(checked.path("resources").valueStream().toList())
                                .add(into));
            }
        }

        /** Rewrites a path, or each of a list. Anything else is left for Kustomize to refuse. */
        private JsonNode each(JsonNode value, Origin origin, UnaryOperator<String> rewrite) {
            return value.isString()
                    ? at(origin, "", value, () -> Nodes.string(rewrite.apply(value.stringValue())))
                    : value.isArray()
                            ? Nodes.map(value, (index, item) -> each(item, origin.below("/" + index), rewrite))
                            : value;
        }
    }

    private JsonNode at(Origin origin, String pointer, JsonNode ifWrong, Supplier<JsonNode> step) {
        try {
            return step.get();
        } catch (Problem problem) {
            faults.keep(problem.placed(origin, pointer));
            return ifWrong;
        }
    }

    private static boolean isInline(String text) {
        return text.contains("\n") || text.stripLeading().startsWith("{");
    }

    private static Problem outside(String address) {
        return Problem.invalid(
                Wording.quote(Redaction.urls(address).replaceFirst("\\?.*", ""))
                        + " is an address whose content can change, and nothing is fetched from it. Commit the file, or use a base in a Git repository with ?ref=<commit>.");
    }
}
