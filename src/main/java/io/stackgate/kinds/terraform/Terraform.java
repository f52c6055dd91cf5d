package io.stackgate.kinds.terraform;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import io.stackgate.base.binding.Default;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.binding.Tag;
import io.stackgate.base.problem.Fault;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.PlainDriver;
import io.stackgate.model.desired.InputFiles;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Templated;
import io.stackgate.model.source.AuthoredSpec;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The documents of a Terraform Unit, and its driver. */
@Component
public final class Terraform {
    public static final UnitKind KIND = new UnitKind(
            ApiGroups.UNIT, "Terraform", "terraform", 2, Authored.class, Desired.class, Result.class, Map.of());

    @Bean
    Driver<Authored> terraformDriver() {
        return new PlainDriver<>(
                KIND,
                Authored.class,
                (spec, resolution) -> new Desired(
                        resolution.source().orElseThrow(), spec.terraform(), spec.inputs(), resolution.inputs()));
    }

    record Authored(
            AuthoredSpec.Source source,
            @Nullable Configuration terraform,

            @Help("Further values that make the Unit run again when they change.") @Nullable @Templated
            ObjectNode inputs)
            implements AuthoredSpec {

        @Override
        public Optional<Set<String>> filesRead(Tree commit) {
            Set<String> paths = new HashSet<>(
                    InputFiles.of(commit, source.path(), source.inputs(), (pointer, message) -> Fault.of(message))
                            .paths());
            ModuleFiles.of(commit, RelativePath.normalize(source.path())).forEach(file -> paths.add(file.path()));
            return Optional.of(paths);
        }

        @Override
        public List<Entry> unhashedFiles(Tree commit) {
            return source.outside(ModuleFiles.of(commit, RelativePath.normalize(source.path())));
        }
    }

    record Desired(
            UnitSpec.Source source,
            @Nullable Configuration terraform,
            @Nullable ObjectNode inputs,
            @Nullable ResolvedInputs resolvedInputs)
            implements UnitSpec {
        /** Its inputs, and whatever they say, its code and all that this names outside its folder. */
        @Override
        public Set<String> filesRead(Tree commit) {
            Set<String> inFolder = source.filesIn(commit, null);
            return Stream.concat(
                            source.filesIn(commit, source.inputs()).stream(),
                            ModuleFiles.of(commit, folder()).stream()
                                    .map(Entry::path)
                                    .filter(path -> ModuleFiles.TERRAFORM.isCode(path) || !inFolder.contains(path)))
                    .collect(toSet());
        }

        /** The root module's. */
        String folder() {
            return RelativePath.normalize(source.path());
        }

        ObjectNode backend() {
            return requireNonNullElse(configuration().backend(), Nodes.object());
        }

        Configuration configuration() {
            return requireNonNullElse(terraform, new Configuration(null, null, null, null));
        }
    }

    record Configuration(
            @Help("Settings of the state backend.") @Nullable
            ObjectNode backend,

            @Help("The module's variables. References may stand anywhere in them.") @Nullable @Templated
            ObjectNode variables,

            @Help("The outputs to record in the Receipt.") @Nullable
            List<String> observeOutputs,

            @Nullable List<HttpCheck> checks) {

        Configuration {
            if (backend != null && backend.valueStream().anyMatch(value -> value.isContainer() || value.isNull())) {
                throw new IllegalArgumentException(
                        "Each setting of 'backend' must be a string, a number or a boolean.");
            }
        }
    }

    @Tag(field = "type", value = "http")
    record HttpCheck(
            @Help("The output that holds the URL.") String urlOutput,
            @Default("\"\"") String path) {}

    record Result(Applied applied, ObjectNode outputs) {}

    record Applied(String sourceRevision, @Nullable String path) {}
}
