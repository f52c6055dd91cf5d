package io.stackgate.model.app;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.JsonWriter;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.Expansion;
import io.stackgate.model.desired.InputFiles;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.source.AuthoredSpec;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.model.source.UnitTemplate;
import io.stackgate.model.state.Catalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BooleanNode;
import tools.jackson.databind.node.ObjectNode;

/** The StackTemplate and the Stack that an App is in one environment. Nobody has written them, so their faults are told in the App's file. */
public final class AppStack {
    /** The name of its one Unit, unless it has taken a Stack over. */
    public static final String UNIT = "app";

    private static final String KIND = "KubernetesManifests";
    private static final Pattern IN_A_UNIT = Pattern.compile("/spec/unitTemplates/[^/]+/spec(.*)");

    private final App app;
    private final String environment;
    private final App.Placement placement;
    private final Catalog catalog;

    public AppStack(App app, String environment, Catalog catalog) {
        this.app = app;
        this.environment = environment;
        this.placement = app.in(environment);
        this.catalog = catalog;
    }

    /** Whether it is made from a template of the repository, and not one Unit. */
    public boolean isTemplate() {
        return placement.form().equals("template");
    }

    /** The folder in which a new file may become one of its own. */
    public Optional<String> folder() {
        return placement
                .settings()
                .path("path")
                .stringValueOpt()
                .filter(unused -> !isTemplate())
                .map(RelativePath::normalize);
    }

    /** All that can be told without the repository's files. */
    void check() {
        List<Check> checks = app.checks(environment);
        for (Check check : checks) {
            Origin origin =
                    app.document().below("/spec/environments/" + environment + "/checks/" + checks.indexOf(check));
            Check.Job job = check.job();
            if (check.usesTheTag() && app.images().isEmpty()) {
                throw origin.refuse(
                        "/http",
                        "{tag} stands for the first image's tag, but the App lists no image. Add it under images.");
            } else if (job != null
                    && job.helmTests()
                    && !isTemplate()
                    && !placement.form().equals("helm")) {
                throw origin.refuse(
                        "/job/helmTests",
                        "The App has no chart in " + environment + ". Give the path of a Job instead.");
            } else if (job != null && job.path() != null) {
                try {
                    RelativePath.normalize(job.path());
                } catch (Problem outside) {
                    throw outside.placed(origin, "/job/path");
                }
            }
        }
        for (AppDocument.Image image : app.images()) {
            Origin origin = app.document().below("/spec/images/" + app.images().indexOf(image));
            if (isTemplate() && image.parameter() == null) {
                throw origin.refuse("", "Say which of the template's parameters gets this image, with 'parameter'.");
            }
        }
        if (isTemplate()) {
            template();
            Stream.of("namespace", "delivery").filter(placement.fields()::has).forEach(field -> {
                throw placement
                        .origin()
                        .refuse(
                                "/" + field,
                                "A template says this in its own Units. Remove it here, or pass it as a parameter.");
            });
        } else {
            authored(unitSpec(List.of(), UNIT, Optional.empty()), this::inTheApp);
        }
    }

    /** The template, then the Stack. {@code delivery} is the Policy's. */
    public List<Document> documents(
            Tree commit, List<AppRelease.PinnedImage> images, String unit, Optional<JsonNode> delivery) {
        NameOnlyMetadata name = new NameOnlyMetadata(app.name());
        ObjectNode parameters = Nodes.object();
        Document template;
        if (isTemplate()) {
            Document file = templateIn(commit);
            template = new Document(
                    file.file(),
                    Nodes.object().setAll((ObjectNode) file.content()).set("metadata", Binder.write(name)),
                    file.start(),
                    file.end(),
                    file);
            parameters.setAll(template().parameters());
            app.images()
                    .forEach(image -> images.stream()
                            .filter(pinned -> pinned.repository().equals(image.repository()))
                            .forEach(pinned -> parameters.put(requireNonNull(image.parameter()), pinned.reference())));
        } else {
            UnitTemplate only = new UnitTemplate(ApiGroups.UNIT, KIND, unitSpec(images, unit, delivery), List.of());
            template =
                    generated(new AuthoredTemplate(name, new AuthoredTemplate.Content(List.of(), Map.of(unit, only))));
        }
        return List.of(
                template,
                generated(new AuthoredStack(name, new AuthoredStack.Spec(app.name(), parameters, null, List.of()))));
    }

    /** Its own fields, and the files that it reads at a commit. A path that is not there is refused. */
    ObjectNode inputs(Tree commit) {
        Set<String> paths = new TreeSet<>();
        if (isTemplate()) {
            Document file = templateIn(commit);
            paths.add(file.file().name());
            ((AuthoredTemplate.Content) file.as(AuthoredTemplate.class).spec())
                    .unitTemplates()
                    .forEach((name, unit) -> {
                        Origin origin = file.below("/spec/unitTemplates/" + name);
                        UnitKind kind = catalog.kind(unit.apiVersion(), unit.kind(), origin);
                        ObjectNode parameters = Nodes.object().setAll(template().parameters());
                        app.images()
                                .forEach(
                                        image -> parameters.put(requireNonNull(image.parameter()), image.repository()));
                        paths.addAll(filesOf(
                                Binder.read(
                                        Expansion.fill(unit.spec(), parameters),
                                        kind.authored(),
                                        origin.below("/spec")),
                                commit,
                                origin.below("/spec")));
                    });
        } else {
            paths.addAll(filesOf(
                    authored(unitSpec(List.of(), UNIT, Optional.empty()), this::inTheApp), commit, this::inTheApp));
        }
        ObjectNode inputs = Nodes.object().set("fields", placement.fields());
        ObjectNode files = inputs.putObject("files");
        paths.forEach(path ->
                commit.entry(path).ifPresent(file -> files.put(path, file.mode().octal() + " " + file.id())));
        return inputs;
    }

    private Set<String> filesOf(AuthoredSpec spec, Tree commit, Origin origin) {
        AuthoredSpec.Source source = spec.source();
        if (source == null || source.revision() != null) {
            return Set.of();
        }
        try {
            return spec.filesRead(commit)
                    .orElseGet(() -> InputFiles.of(commit, source.path(), source.inputs(), origin)
                            .paths());
        } catch (Problem problem) {
            throw problem.about("In " + environment).placed(origin, "/source/path");
        }
    }

    private AuthoredSpec authored(ObjectNode spec, Origin origin) {
        return Binder.read(spec, catalog.kind(ApiGroups.UNIT, KIND, origin).authored(), origin);
    }

    private AppDocument.Template template() {
        return Binder.read(
                placement.settings(),
                AppDocument.Template.class,
                placement.origin().below("/template"));
    }

    private Document templateIn(Tree commit) {
        String path = template().path();
        Entry file = commit.file(RelativePath.normalize(path))
                .orElseThrow(() -> placement
                        .origin()
                        .refuse(
                                "/template/path",
                                "There is no file " + Wording.quote(path)
                                        + " at this commit. Check the path, and that it has been pushed."));
        Document document = commit.source(file, Limits.AUTHORED).document(Limits.AUTHORED);
        if (!(document.as(AuthoredTemplate.class).spec() instanceof AuthoredTemplate.Content)) {
            throw placement
                    .origin()
                    .refuse(
                            "/template/path",
                            "That file only selects another template, which a Release could not fix. Name the file that holds the content.");
        }
        return document;
    }

    private ObjectNode unitSpec(List<AppRelease.PinnedImage> images, String unit, Optional<JsonNode> usualDelivery) {
        ObjectNode materialize = Nodes.object()
                .put("type", placement.form())
                .setAll(placement.settings().deepCopy().without("type"));
        boolean helm = placement.form().equals("helm");
        ObjectNode spec = Nodes.object();
        ObjectNode source = spec.putObject("source");
        Optional.ofNullable(materialize.remove("path"))
                .or(() -> materialize.optional("chart").map(remote -> Nodes.string(".")))
                .ifPresent(path -> source.set("path", path));
        placement.fields().optional("namespace").ifPresent(namespace -> materialize.set("namespace", namespace));
        if (helm) {
            Stream.of("releaseName", "namespace")
                    .forEach(field -> materialize.putIfAbsent(field, Nodes.string(app.name())));
        }
        for (AppDocument.Image image : app.images()) {
            images.stream()
                    .filter(pinned -> pinned.repository().equals(image.repository()))
                    .forEach(pinned -> pin(materialize, pinned, helm ? image.tagValue() : null));
        }
        JsonNode delivery = placement
                .fields()
                .optional("delivery")
                .or(() -> usualDelivery)
                .orElseGet(() -> Nodes.object().put("mode", "external"));
        return spec.set("materialize", materialize)
                .set(
                        "delivery",
                        withDefaults(App.filled(
                                App.filled(
                                        App.filled(delivery, "{unit}", app.name() + "-" + unit), "{app}", app.name()),
                                "{environment}",
                                environment)));
    }

    /** An entry that the App has for the same image, such as one with a mirror's name, keeps all but its version. */
    private static void pin(ObjectNode materialize, AppRelease.PinnedImage image, @Nullable String tagValue) {
        ArrayNode overrides = materialize.withArrayProperty("images");
        ObjectNode override = overrides
                .valueStream()
                .filter(own -> Nodes.text(own.path("name")).equals(image.repository()))
                .map(ObjectNode.class::cast)
                .findFirst()
                .orElseGet(() -> overrides.addObject().put("name", image.repository()));
        override.put("digest", image.digest().value()).remove("newTag");
        if (!image.tag().isEmpty()) {
            override.put("newTag", image.tag());
            if (tagValue != null) {
                JsonNode value = Nodes.string(image.tag());
                String[] keys = tagValue.split("\\.", -1);
                for (int i = keys.length - 1; i >= 0; i--) {
                    value = Nodes.object().set(keys[i], value);
                }
                materialize.set(
                        "values",
                        Nodes.merged(
                                materialize.get("values") instanceof ObjectNode given ? given : Nodes.object(), value));
            }
        }
    }

    /** A field that gitopsctr does not know is left out where it is off. */
    private static JsonNode withDefaults(JsonNode delivery) {
        if (!Nodes.text(delivery.path("mode")).equals("direct")) {
            return delivery;
        }
        ObjectNode whole = Nodes.merged(
                Nodes.object()
                        .put("prune", true)
                        .put("keepData", true)
                        .put("createNamespace", true)
                        .put("waitForWorkloads", !delivery.has("wait")),
                delivery);
        return whole.remove(Stream.of("keepData", "createNamespace", "waitForWorkloads")
                .filter(field -> whole.get(field).equals(BooleanNode.FALSE))
                .toList());
    }

    private Document generated(Object record) {
        ObjectNode tree = Binder.write(record);
        SourceFile file = SourceFile.of(app.document().file().name(), JsonWriter.canonical(tree));
        return new Document(file, tree, 0, file.bytes().length, (pointer, message) -> {
            Matcher unit = IN_A_UNIT.matcher(pointer);
            return unit.matches()
                    ? inTheApp(unit.group(1), message)
                    : pointer.startsWith("/spec/parameters")
                            ? placement.origin().fault(pointer.replaceFirst("/spec", "/template"), message)
                            : app.document().fault("/metadata/name", message);
        });
    }

    /** {@code pointer} starts at the Unit's spec. */
    private Fault inTheApp(String pointer, String message) {
        String form = "/" + placement.form();
        String place = pointer.startsWith("/delivery")
                ? pointer
                : pointer.startsWith("/materialize")
                        ? pointer.replaceFirst("/materialize", form)
                        : pointer.replaceFirst("^(/source)?", form);
        if (place.startsWith(form + "/images") && !placement.settings().has("images")) {
            return app.document()
                    .fault("/spec" + place.substring(form.length()).replaceFirst("/name$", "/repository"), message);
        }
        return placement
                .origin()
                .fault(
                        place.equals(form + "/namespace") && placement.fields().has("namespace") ? "/namespace" : place,
                        message);
    }
}
