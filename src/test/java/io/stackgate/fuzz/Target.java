package io.stackgate.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Dialect;
import io.stackgate.base.document.Digest;
import io.stackgate.base.document.Document;
import io.stackgate.base.document.Format;
import io.stackgate.base.document.Limits;
import io.stackgate.base.document.SourceFile;
import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Glob;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.model.composition.BindingTarget;
import io.stackgate.model.composition.StackManifest;
import io.stackgate.model.manifest.KubernetesObject;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.source.AuthoredStack;
import io.stackgate.model.source.AuthoredTemplate;
import io.stackgate.outside.oci.ChartArchive;
import io.stackgate.testing.Documents;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The parsers that are written here. Any input must give a result or a {@link Problem}, and the result must be sound. */
@SuppressWarnings("ImmutableEnumChecker") // The parsers hold no state.
enum Target {
    YAML,
    JSON,
    ROUND_TRIP,
    GLOB,
    POINTER,
    BINDING_PATH,
    ARCHIVE;

    private static final Document DEPLOYMENT = SourceFile.of(
                    "web.yaml",
                    Documents.deployment("web", "1.4", 2)
                            + "odd: {a.b: 1, a/b: 2, a~b: 3, '': {'': 4}, '0': [[5], null]}\n")
            .document(Limits.AUTHORED);
    private static final Tree FILES = files("a.yaml", ".dot", "[x", "base/b.yaml", "base/deep/é 😀.yml", "a/a/a/a/a/a");

    /** Its seeds, and the inputs that once broke it. */
    Path inputs() {
        return Path.of("src/test/resources/fuzz", Binder.word(this));
    }

    /** Whether the input gave a result. */
    boolean accepts(byte[] input) {
        try {
            switch (this) {
                case YAML -> read("a.yaml", input);
                case JSON -> read("a.json", input);
                case ROUND_TRIP -> writeAndRead(input);
                case GLOB -> find(new String(input, UTF_8));
                case POINTER -> follow(new String(input, UTF_8));
                case BINDING_PATH -> bind(new String(input, UTF_8));
                case ARCHIVE -> ChartArchive.read(input);
            }
            return true;
        } catch (Problem refusal) {
            assertThat(refusal.code().status()).as(refusal.detail()).isBetween(400, 499);
            return false;
        }
    }

    private static void read(String name, byte[] input) {
        for (Dialect dialect : Dialect.values()) {
            for (Document document : new SourceFile(name, input).documents(Limits.MANIFEST, dialect)) {
                assertThat(document.fault("/spec/0", "").line()).isPositive();
                assertThat(document.digest()).isNotEqualTo(Digest.of(""));
                for (Class<?> type : List.of(AuthoredStack.class, AuthoredTemplate.class, StackManifest.class)) {
                    new Faults().attempt(() -> document.as(type));
                }
            }
        }
    }

    private static void writeAndRead(byte[] input) {
        for (Document document : new SourceFile("a.yaml", input).documents(Limits.AUTHORED)) {
            ObjectNode tree = Nodes.object().set("value", document.tree());
            for (Format format : Format.values()) {
                requireSame(tree, new SourceFile("b" + format.extension(), format.write(tree)), Dialect.STANDARD);
            }
        }
        for (Document document : new SourceFile("a.yaml", input).documents(Limits.MANIFEST, Dialect.KUBECTL)) {
            ObjectNode tree = Nodes.object().set("value", document.tree());
            requireSame(tree, SourceFile.of("b.yaml", YamlWriter.write(tree, Dialect.KUBECTL)), Dialect.KUBECTL);
        }
    }

    private static void requireSame(JsonNode tree, SourceFile written, Dialect dialect) {
        try {
            assertThat(written.documents(
                                    new Limits(
                                            Limits.STORED.bytes(),
                                            Limits.STORED.string(),
                                            Limits.VALUES,
                                            Limits.STORED.depth(),
                                            false,
                                            false),
                                    dialect)
                            .get(0)
                            .tree())
                    .isEqualTo(tree);
        } catch (Problem refusal) {
            // Aliases are written out, and may then be too many values.
            assertThat(refusal.code()).as(refusal.detail()).isEqualTo(ErrorCode.TOO_LARGE);
        }
    }

    private static void find(String pattern) {
        for (Entry found : Glob.of(pattern).find(FILES)) {
            assertThat(FILES.entry(found.path())).contains(found);
        }
    }

    private static void follow(String text) {
        assertThat(Nodes.object().put(text, true).at(Nodes.pointer("", text)).isBoolean())
                .isTrue();
        String pointer = Binder.read(Nodes.object().put("pointer", text), Reference.FromEnvironment.class, DEPLOYMENT)
                .pointer();
        JsonNode expected = DEPLOYMENT.tree();
        for (String step : Arrays.stream(pointer.split("/", -1)).skip(1).toList()) {
            expected = expected.isArray() && step.matches("0|[1-9][0-9]{0,8}")
                    ? expected.path(Integer.parseInt(step))
                    : expected.path(step.replace("~1", "/").replace("~0", "~"));
        }
        assertThat(DEPLOYMENT.tree().at(pointer)).isEqualTo(expected);
        assertThat(DEPLOYMENT.fault(pointer, "").line()).isPositive();
    }

    private static void bind(String path) {
        KubernetesObject object =
                new KubernetesObject("apps/v1", "Deployment", "", "web", DEPLOYMENT.tree(), DEPLOYMENT);
        BindingTarget place = new BindingTarget("apps/v1/Deployment", "/web", path, null, null);
        String pointer = place.locate(object).orElseThrow(() -> Problem.invalid("There is no value in " + place));
        assertThat(place.write(object, Nodes.string("bound")).content().at(pointer))
                .isEqualTo(Nodes.string("bound"));
    }

    private static Tree files(String... paths) {
        TreeEdit edit = Tree.empty(ObjectSource.NONE).edit();
        Stream.of(paths).forEach(path -> edit.put(path, new byte[0]));
        return edit.build();
    }
}
