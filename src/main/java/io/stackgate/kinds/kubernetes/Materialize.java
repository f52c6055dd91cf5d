package io.stackgate.kinds.kubernetes;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Matches;
import io.stackgate.base.binding.NeverBlank;
import io.stackgate.base.binding.OmitNulls;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.BlobFacts;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Glob;
import io.stackgate.base.tree.Mode;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.kubernetes.source.ChartFiles;
import io.stackgate.kinds.kubernetes.source.CommitFiles;
import io.stackgate.kinds.kubernetes.source.KustomizeFiles;
import io.stackgate.model.resource.Templated;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The settings of one renderer. A field that gitopsctr does not know is never blank, and so is written only if it is given. */
public sealed interface Materialize {
    String IMAGES = "Images to replace, each as {name, newName, newTag, digest}. References may stand in these fields.";

    boolean allowSecrets();

    @Nullable
    List<ObjectNode> images();

    /** For objects that name none; null for the context's. */
    @Nullable
    String namespace();

    /** The files and links that it reads at a commit, as far as it can be rendered there. */
    List<Entry> filesRead(Tree commit, String folder);

    /** Whether all that it reads is what gitopsctr would take for its inputs, so that both get the same hash. */
    boolean readsOnlyItsFolder(Tree commit, String folder);

    /** Whether there is nothing to render without a file of the repository. */
    default boolean needsFiles() {
        return true;
    }

    /** The form of a namespace's name. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @Matches(
            regex = "[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?",
            description = "a namespace: up to 63 lower-case letters, digits and dashes")
    @interface Namespace {}

    @Tag(field = "type", value = "helm")
    record Chart(
            @Matches(
                    regex = RELEASE_NAME,
                    description = "a Helm release name: up to 53 lower-case letters, digits, dashes and dots")
            String releaseName,

            @Namespace String namespace,

            @Help("The chart's values, which count last. References may stand anywhere in them.")
            @Default("{}")
            @Templated
            ObjectNode values,

            @Help(KubernetesManifests.ALLOW_SECRETS) @Default("false")
            boolean allowSecrets,

            @Help(
                    "Files of values, in order. Their paths start at source.path, and may lead anywhere in the repository.")
            @NeverBlank
            @Nullable
            List<String> valuesFiles,

            @Help("Someone else's chart, in place of one at source.path.") @NeverBlank @Nullable
            RemoteChart chart,

            @Help(IMAGES) @NeverBlank @Nullable List<@Templated ObjectNode> images)
            implements Materialize {

        public static final String RELEASE_NAME = "(?=.{1,53}$)[a-z0-9](?:[-a-z0-9.]*[a-z0-9])?";

        @Override
        public boolean needsFiles() {
            return chart == null;
        }

        public List<String> allValuesFiles() {
            return requireNonNullElse(valuesFiles, List.of());
        }

        @Override
        public List<Entry> filesRead(Tree commit, String folder) {
            CommitFiles files = new CommitFiles(commit);
            Faults leftToTheRender = new Faults();
            if (chart == null) {
                var unused = new ChartFiles(files, folder, leftToTheRender);
            }
            allValuesFiles().forEach(file -> leftToTheRender.check(() -> files.file(folder, file)));
            return files.read();
        }

        @Override
        public boolean readsOnlyItsFolder(Tree commit, String folder) {
            Tree files = commit.subtree(folder);
            return chart == null
                    && valuesFiles == null
                    && commit.entry(folder)
                            .filter(entry -> entry.mode() == Mode.SYMLINK)
                            .isEmpty()
                    && files.leaves().stream()
                            .allMatch(file -> file.mode().isFile()
                                    && !BlobFacts.of(files, file).lfsPointer())
                    && filesRead(commit, folder).stream()
                            .allMatch(file -> file.path().startsWith(folder.isEmpty() ? "" : folder + "/"));
        }
    }

    @OmitNulls
    record RemoteChart(
            @Help("An oci:// or https:// URL within the project's registries.")
            String repository,

            String name,
            @Help("An exact version.") String version,

            @Help("That of its archive. Without it, the first one that the Unit gets is held.") @Nullable
            Digest digest) {}

    @Tag(field = "type", value = "kustomize")
    @OmitNulls
    record Overlay(
            @Help("Replaces the kustomization's own namespace.") @Nullable @Namespace
            String namespace,

            @Help(KubernetesManifests.ALLOW_SECRETS) @Default("false")
            boolean allowSecrets,

            @Help(IMAGES) @Nullable List<@Templated ObjectNode> images)
            implements Materialize {

        @Override
        public List<Entry> filesRead(Tree commit, String folder) {
            CommitFiles files = new CommitFiles(commit);
            var unused = new KustomizeFiles(files, folder, null, remote -> Optional.empty(), new Faults());
            return files.read();
        }

        @Override
        public boolean readsOnlyItsFolder(Tree commit, String folder) {
            return false;
        }
    }

    @Tag(field = "type", value = "plain")
    record Plain(
            @Help("Patterns below source.path. Default: every .yaml and .yml file.") @Nullable
            List<String> paths,

            @Help(KubernetesManifests.ALLOW_SECRETS) @Default("false")
            boolean allowSecrets,

            @Help("Is written into each object that can have a namespace.") @NeverBlank @Nullable @Namespace
            String namespace,

            @Help(IMAGES) @NeverBlank @Nullable List<@Templated ObjectNode> images)
            implements Materialize {

        public static final List<String> ALL_YAML = List.of("**/*.yaml", "**/*.yml");

        public List<String> patterns() {
            return paths == null || paths.isEmpty() ? ALL_YAML : paths;
        }

        @Override
        public List<Entry> filesRead(Tree commit, String folder) {
            Tree files = commit.subtree(folder);
            return patterns().stream()
                    .flatMap(pattern -> Glob.of(pattern).find(files).stream())
                    .filter(entry -> !entry.isFolder())
                    .map(entry -> entry.at(RelativePath.join(folder, entry.path())))
                    .distinct()
                    .toList();
        }

        @Override
        public boolean readsOnlyItsFolder(Tree commit, String folder) {
            return true;
        }
    }
}
