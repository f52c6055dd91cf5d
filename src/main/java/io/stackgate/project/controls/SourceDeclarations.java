package io.stackgate.project.controls;

import io.stackgate.base.document.Document;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Origin;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.ProjectionContext;
import io.stackgate.model.desired.Promotion;
import io.stackgate.model.resource.Name;
import io.stackgate.model.resource.NameOnlyMetadata;
import io.stackgate.model.resource.Stored;
import io.stackgate.model.source.EnvironmentDocument;
import io.stackgate.model.source.ProjectDocument;
import io.stackgate.project.policy.Policy;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The Project, Environments and Policies that one source commit declares. */
public final class SourceDeclarations {
    private final Tree tree;
    private final Revision revision;
    private final Tree sandboxes;
    private final Stored<Document> projectFile;
    private final ProjectDocument project;
    private final String environmentsPath;
    private final Map<String, Stored<Document>> environmentFiles = new ConcurrentHashMap<>();

    private SourceDeclarations(Tree tree, Revision revision, Stored<Document> projectFile, Tree sandboxes) {
        this.sandboxes = sandboxes;
        this.tree = tree;
        this.revision = revision;
        this.projectFile = projectFile;
        project = projectFile.value().as(ProjectDocument.class);
        environmentsPath = RelativePath.normalize(project.spec().environmentsPath());
    }

    public static SourceDeclarations read(Tree tree, Revision revision, Tree sandboxes) {
        List<Entry> files = projectFiles(tree);
        if (files.size() != 1) {
            throw Problem.invalid(Fault.in(
                    ProjectDocument.FILES.get(0),
                    "Commit %s has %s. Its root must have exactly one of: %s."
                            .formatted(
                                    revision.abbreviated(),
                                    Wording.count(files.size(), "Project file"),
                                    Wording.list(ProjectDocument.FILES))));
        }
        return new SourceDeclarations(tree, revision, parse(tree, files.get(0)), sandboxes);
    }

    static List<Entry> projectFiles(Tree tree) {
        return ProjectDocument.FILES.stream()
                .flatMap(name -> tree.entry(name).stream())
                .filter(entry -> !entry.isFolder())
                .toList();
    }

    public Tree tree() {
        return tree;
    }

    public ProjectDocument project() {
        return project;
    }

    public Stored<Document> projectFile() {
        return projectFile;
    }

    public String environmentFolder(String name) {
        return RelativePath.join(environmentsPath, name);
    }

    public List<String> environmentNames() {
        return Stream.concat(
                        tree.subtree(environmentsPath).children().stream()
                                .map(Entry::path)
                                .filter(this::isAuthored),
                        sandboxes.children().stream().map(Entry::path))
                .distinct()
                .sorted()
                .toList();
    }

    /** A folder whose Environment is misnamed, or missing beside its Policy, still counts: it has a fault, and keeps its branches. */
    public boolean isAuthored(String name) {
        return name.matches(Name.FORM)
                && (!files(name, "environment").isEmpty() || remnant(name).isPresent());
    }

    private Optional<ControlFiles.Found> remnant(String name) {
        String folder = environmentFolder(name);
        return ControlFiles.below(tree, folder).stream()
                .filter(found -> found.path().indexOf('/', folder.length() + 1) < 0)
                .min(Comparator.comparing(ControlFiles.Found::kind));
    }

    /** The tree that holds an Environment's file. */
    public Tree homeOf(String name) {
        return isAuthored(name) ? tree : sandboxes;
    }

    public Stored<Document> environmentFile(String name) {
        return environmentFiles.computeIfAbsent(
                name,
                unused -> (isAuthored(name)
                                ? Optional.of(
                                        only(name, "environment")
                                                .orElseThrow(
                                                        () -> Problem.invalid(
                                                                remnant(name)
                                                                        .orElseThrow()
                                                                        .fault(
                                                                                "The Environment " + name
                                                                                        + " is read only from "
                                                                                        + environmentFolder(name)
                                                                                        + "/environment.yaml, which does not exist. Put it there or, to remove the environment, remove this file too."))))
                                : sandboxes.file(name + "/environment.yaml").map(file -> parse(sandboxes, file)))
                        .orElseThrow(() -> Problem.notFound(
                                "There is no environment %s at commit %s: it would be declared in %s/environment.yaml. %s"
                                        .formatted(
                                                Wording.quote(name),
                                                revision.abbreviated(),
                                                environmentFolder("<name>"),
                                                Wording.choices(name, environmentNames())))));
    }

    /** The record of this commit's Project and Environment that Stacks are projected under. */
    public ProjectionContext context(String name, @Nullable Promotion promotion) {
        environmentDocument(name);
        return ProjectionContext.capture(
                name, projectFile.value(), environmentFile(name).value(), promotion);
    }

    public Environment environment(String name) {
        EnvironmentDocument document = environmentDocument(name);
        requireNoStrayPolicy(name);
        Policy.Spec policy = only(name, "policy")
                .map(file -> {
                    Policy read = file.value().as(Policy.class);
                    requireName(read.metadata(), name, file.value());
                    if (document.spec().changeGate() == EnvironmentDocument.ChangeGate.NONE) {
                        read.spec().approvalsAt().ifPresent(pointer -> {
                            throw file.value()
                                    .refuse(
                                            pointer,
                                            "This asks for approvals, but without a gate nothing is reviewed. Set 'changeGate: pullRequest' in "
                                                    + environmentFile(name).path() + ", or remove the approvals.");
                        });
                    }
                    return read.spec();
                })
                .orElse(Policy.DEFAULT);
        return Environment.of(project, document, policy);
    }

    /** An environment whose Policy cannot be used, under another. Where that is unknown too, a gate stands in for it. */
    Environment environment(String name, Optional<Environment> lastValid) {
        Environment declared = Environment.of(
                project,
                environmentDocument(name),
                lastValid.map(Environment::policy).orElse(Policy.DEFAULT));
        return lastValid.map(Environment::isGated).orElse(true) ? declared.gated() : declared;
    }

    /** A Policy counts against the environment in whose folder it lies, and against the one that it names. */
    private void requireNoStrayPolicy(String name) {
        String folder = environmentFolder(name) + "/";
        Faults faults = new Faults();
        ControlFiles.below(tree, environmentsPath).stream()
                .filter(found -> found.kind().equals(ControlFiles.POLICY))
                .filter(found ->
                        (found.name().equals(name) || found.path().startsWith(folder)) && !isPolicyFile(found.path()))
                .forEach(found -> faults.add(found.fault("This Policy would be ignored: that of " + name
                        + " is read only from " + folder + "policy.yaml. Move it there, or remove it.")));
        faults.throwIfAny();
    }

    private boolean isPolicyFile(String path) {
        String[] parts = path.substring(environmentsPath.isEmpty() ? 0 : environmentsPath.length() + 1)
                .split("/", -1);
        return parts.length == 2
                && !files(parts[0], "environment").isEmpty()
                && Format.stem(parts[1]).equals(Optional.of("policy"));
    }

    /** The files that decide who can change what, in a tree that is laid out like this one. */
    public Set<Entry> controlFiles(Tree other) {
        Set<Entry> files = new HashSet<>(projectFiles(other));
        for (Entry folder : other.subtree(environmentsPath).children()) {
            Stream.of("environment", "policy").forEach(stem -> files.addAll(files(other, folder.path(), stem)));
        }
        ControlFiles.below(other, environmentsPath)
                .forEach(found -> other.file(found.path()).ifPresent(files::add));
        return files;
    }

    private EnvironmentDocument environmentDocument(String name) {
        Document file = environmentFile(name).value();
        EnvironmentDocument document = file.as(EnvironmentDocument.class);
        requireName(document.metadata(), name, file);
        return document;
    }

    private static void requireName(NameOnlyMetadata metadata, String folder, Origin origin) {
        if (!metadata.name().equals(folder)) {
            throw origin.refuse("/metadata/name", "The name must be that of the file's folder, '" + folder + "'.");
        }
    }

    private Optional<Stored<Document>> only(String environment, String stem) {
        List<Entry> files = files(environment, stem);
        if (files.size() > 1) {
            throw Problem.invalid(Fault.in(
                    files.get(0).path(),
                    "The same document also stands in " + files.get(1).path() + ". Remove one of them."));
        }
        return files.stream().findFirst().map(file -> parse(tree, file));
    }

    private List<Entry> files(String environment, String stem) {
        return files(tree, environment, stem);
    }

    private List<Entry> files(Tree in, String environment, String stem) {
        return Format.EXTENSIONS.stream()
                .flatMap(extension -> in.entry(environmentFolder(environment) + "/" + stem + extension).stream())
                .toList();
    }

    /** A control that is a link must be an error: passing over it would silently lift the control. */
    private static Stored<Document> parse(Tree tree, Entry file) {
        if (!file.mode().isFile()) {
            throw Problem.invalid(Fault.in(file.path(), "It must be a regular file. Put the document itself here."));
        }
        return new Stored<>(file, tree.source(file, Limits.AUTHORED).document(Limits.AUTHORED));
    }
}
