package io.stackgate.testing;

import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.ValueCount;
import io.stackgate.model.composition.Composition;
import io.stackgate.model.composition.ParsedFiles;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.composition.StackMember;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Builds a stack manifest and its components' files, which can be committed or judged as they are. */
public final class Platform {
    public static final String MANIFEST = "stack.yaml";

    private final Map<String, String> files = new HashMap<>();
    private final List<String> components = new ArrayList<>();
    private final List<String> pathBindings = new ArrayList<>();
    private final List<String> envBindings = new ArrayList<>();

    /** A stack of one render, app. */
    public static Platform of(String... objects) {
        return new Platform().render("app", objects);
    }

    /** A manifest with these fields in its spec. */
    public static String manifest(String spec) {
        return "apiVersion: %s\nkind: Stack\nmetadata: {name: harbour}\nspec: {%s}\n"
                .formatted(StackManifest.API, spec);
    }

    /** Further fields of the entry may follow the name, as in {@code "db, plane: mgmt"}. */
    public Platform render(String entry, String... objects) {
        return with("render", entry, objects);
    }

    public Platform authored(String entry, String... objects) {
        return with("authored", entry, objects);
    }

    /** Adds the hub component, profile. */
    public Platform profile(String spec) {
        return render(
                "profile, plane: hub",
                Kube.object("harbour.test/v1", "PlatformProfile", "shared", "spec: {" + spec + "}"));
    }

    /** Binds a field of the profile to a place in the component app. */
    public Platform bind(String field, String resourceType, String resourceName, String escaped) {
        pathBindings.add(
                "{component: app, unit: app, field: %1$s, upstream: spec.%1$s, resourceType: %2$s, resourceName: %3$s, path: %4$s, pathEscaped: %5$s}"
                        .formatted(field, resourceType, resourceName, escaped.replace("~1", "."), escaped));
        return this;
    }

    /** The same for a key of the ConfigMap named settings. */
    public Platform bind(String field, String key) {
        return bind(field, "v1/ConfigMap", "/settings", "data." + key);
    }

    /** The same for a variable of a container named main. */
    public Platform bindVariable(String field, String unit, String variable) {
        envBindings.add(
                "{component: app, unit: %s, field: %s, container: main, envVar: %s}".formatted(unit, field, variable));
        return this;
    }

    public String manifest() {
        return manifest("fullVerdict: verdict.yaml, components: %s, bindings: {pathBindings: %s, envBindings: %s}"
                .formatted(components, pathBindings, envBindings));
    }

    /** With the manifest. */
    public Map<String, String> files() {
        Map<String, String> all = new HashMap<>(files);
        all.put(MANIFEST, manifest());
        return all;
    }

    public Composition composition() {
        return composition(UnaryOperator.identity(), UnaryOperator.identity());
    }

    /** With the manifest's text, and each member, edited first. */
    public Composition composition(UnaryOperator<String> text, UnaryOperator<StackMember> member) {
        StackManifest manifest = SourceFile.of(MANIFEST, text.apply(manifest()))
                .document(Limits.AUTHORED)
                .as(StackManifest.class);
        return Composition.of(
                manifest,
                manifest.spec().components().stream()
                        .map(this::read)
                        .map(member)
                        .toList());
    }

    /** The member as if its bundle held one more file, which no receipt lists. */
    public static StackMember withStowaway(StackMember member) {
        return new StackMember(
                member.name(),
                member.plane(),
                member.order(),
                member.form(),
                member.source(),
                member.digest(),
                member.files(),
                List.of("extra.yaml"));
    }

    private StackMember read(StackManifest.Entry entry) {
        String path = entry.name() + ".yaml";
        StackMember.File file = new ParsedFiles().of(path, SourceFile.of(path, files.get(path)), new ValueCount());
        return new StackMember(
                entry.name(),
                entry.plane(),
                entry.order(),
                entry.form(),
                path,
                file.digest(),
                List.of(file),
                List.of());
    }

    private Platform with(String form, String entry, String... objects) {
        String path = entry.split(",", 2)[0] + ".yaml";
        files.put(path, Kube.stream(objects));
        components.add("{name: %s, %s: %s}".formatted(entry, form, path));
        return this;
    }
}
