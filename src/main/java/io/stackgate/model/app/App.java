package io.stackgate.model.app;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Document;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.state.Catalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** An App whose document has been checked for each of its environments. */
public final class App {
    static final List<String> FORMS = List.of("kustomize", "helm", "plain", "template");
    private static final List<String> MERGED =
            List.of("kustomize", "helm", "plain", "template", "namespace", "delivery");

    /**
     * How it is made in one environment.
     *
     * @param form one of {@link #FORMS}, and {@code settings} what stands under it
     * @param fields the App's own with the environment's merged over them
     * @param origin pointers start at those fields
     */
    record Placement(String form, ObjectNode fields, Origin origin) {
        ObjectNode settings() {
            return (ObjectNode) fields.get(form);
        }
    }

    private final Document document;
    private final AppDocument.Spec spec;
    private final JsonNode written;
    private final String name;
    private final Map<String, AppDocument.InEnvironment> controls = new HashMap<>();

    private App(Document document) {
        this.document = document;
        name = document.as(AppDocument.class).metadata().name();
        written = filled(document.content(), "{app}", name);
        spec = Binder.read(written, AppDocument.class, document).spec();
        for (String environment : environments()) {
            String place = "/spec/environments/" + environment;
            JsonNode own = filled(
                    Binder.write(requireNonNull(spec.environments().get(environment))), "{environment}", environment);
            controls.put(environment, Binder.read(own, AppDocument.InEnvironment.class, document.below(place)));
        }
    }

    public static App read(Document document, Catalog catalog) {
        App app = new App(document);
        Faults faults = new Faults();
        app.environments().forEach(environment -> faults.check(() -> new AppStack(app, environment, catalog).check()));
        faults.throwIfAny();
        return app;
    }

    public String name() {
        return name;
    }

    public Document document() {
        return document;
    }

    public List<AppDocument.Image> images() {
        return spec.images();
    }

    public Set<String> environments() {
        return spec.environments().keySet();
    }

    public boolean isAuto(String environment) {
        return controls(environment).filter(AppDocument.InEnvironment::auto).isPresent();
    }

    public String partition(String environment) {
        return requireNonNullElse(spec.partition(), name).replace("{environment}", environment);
    }

    public Optional<AppDocument.InEnvironment> controls(String environment) {
        return Optional.ofNullable(controls.get(environment));
    }

    public List<Check> checks(String environment) {
        return controls(environment).map(AppDocument.InEnvironment::checks).orElse(List.of());
    }

    /** All that decides who may deploy it to an environment and what happens there by itself, for comparing. */
    public Optional<JsonNode> controlsIn(String environment, Tree commit) {
        ObjectNode jobs = Nodes.object();
        checks(environment).stream()
                .map(Check::job)
                .filter(Objects::nonNull)
                .map(Check.Job::path)
                .filter(Objects::nonNull)
                .forEach(path -> commit.entry(RelativePath.normalize(path))
                        .ifPresent(entry -> jobs.put(path, entry.id().toString())));
        return controls(environment)
                .map(own -> Binder.write(own)
                        .without(MERGED)
                        .put("partition", partition(environment))
                        .set("jobs", jobs));
    }

    /** The fault, if it names an environment that the project does not have. */
    public Optional<Problem> faultAmong(Predicate<String> exists, Supplier<List<String>> known) {
        return environments().stream()
                .filter(exists.negate())
                .findFirst()
                .map(unknown -> document.refuse(
                        "/spec/environments/" + unknown,
                        "The project has no environment " + Wording.quote(unknown) + ". "
                                + Wording.choices(unknown, known.get())));
    }

    public void requireIn(String environment) {
        if (controls(environment).isEmpty()) {
            throw document.refuse(
                    "/spec/environments",
                    "The App %s does not run in %s. Add it under environments.".formatted(name, environment));
        }
    }

    /** An environment that it does not list gets the App's own fields, so that an earlier Release can go to a later environment. */
    Placement in(String environment) {
        String own = "/spec/environments/" + environment;
        JsonNode over = written.at(own);
        boolean ownForm = FORMS.stream().anyMatch(over::hasNonNull);
        ObjectNode fields = Nodes.object();
        for (String field : MERGED) {
            // Another form, or another mode of delivery, has nothing to be merged with.
            boolean replaced = (FORMS.contains(field) && ownForm && !over.hasNonNull(field))
                    || (over.path(field).has("mode")
                            && !over.path(field).path("mode").equals(written.at("/spec/delivery/mode")));
            JsonNode value = merged(
                    replaced ? MissingNode.getInstance() : written.path("spec").path(field), over.path(field));
            if (!value.isMissingNode() && !value.isNull()) {
                fields.set(field, filled(value, "{environment}", environment));
            }
        }
        Origin origin = (pointer, message) -> document.fault(
                (written.at(own + pointer).isMissingNode() || pointer.isEmpty() ? "/spec" : own) + pointer, message);
        List<String> forms = FORMS.stream().filter(fields::has).toList();
        if (forms.size() != 1) {
            throw origin.refuse(
                    forms.isEmpty() ? "" : "/" + forms.get(1),
                    "An App has exactly one of %s, but in %s this has %s."
                            .formatted(
                                    Wording.list(FORMS), environment, forms.isEmpty() ? "none" : Wording.list(forms)));
        }
        return new Placement(forms.get(0), fields, origin);
    }

    private static JsonNode merged(JsonNode below, JsonNode above) {
        return below instanceof ObjectNode mapping && above.isObject()
                ? Nodes.merged(mapping, above)
                : above.isMissingNode() ? below : above;
    }

    static JsonNode filled(JsonNode node, String placeholder, String value) {
        return node.isString() && node.stringValue().contains(placeholder)
                ? Nodes.string(node.stringValue().replace(placeholder, value))
                : Nodes.map(node, (key, member) -> filled(member, placeholder, value));
    }
}
