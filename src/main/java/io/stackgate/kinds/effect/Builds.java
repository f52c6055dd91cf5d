package io.stackgate.kinds.effect;

import static java.util.stream.Collectors.toSet;

import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.RelativePath;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.source.AuthoredSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the kinds that build an artifact from their source have in common. */
public final class Builds {
    private static final String SOURCE = "source";

    private Builds() {}

    /** A part of the spec that a document may leave out, but a build cannot do without. */
    public static <T> T required(@Nullable T part, String field) {
        if (part == null) {
            throw Problem.invalid("The Unit has no spec." + field + ". Add it, and apply the Unit again.");
        }
        return part;
    }

    public static Digest inputHash(UnitSpec.Source source) {
        String hash = String.valueOf(source.inputHash());
        if (!hash.matches("sha256:[0-9a-f]{64}")) {
            throw Problem.invalid("The Unit has no SHA-256 digest in spec.source.inputHash. Apply it again.");
        }
        return new Digest(hash);
    }

    /** The tag under which a registry holds what was built from these inputs. */
    public static String tag(UnitSpec.Source source) {
        return "input-" + inputHash(source).hex();
    }

    /** The paths of a build's inputs, with those that the kind finds by itself. */
    public static Set<String> filesRead(
            UnitSpec.Source source, Tree commit, Function<AuthoredSpec.Source, AuthoredSpec> kind) {
        return Stream.concat(
                        source.filesIn(commit, source.inputs()).stream(),
                        kind
                                .apply(new AuthoredSpec.Source(source.path(), null, source.inputs()))
                                .furtherInputs(commit)
                                .stream()
                                .map(Entry::path))
                .collect(toSet());
    }

    /** Writes the whole source commit into the workspace, and gives a path of the repository as it is there. */
    public static Function<String, Path> checkOut(EffectContext effect) {
        List<Entry> omitted = effect.workspace().checkOut(effect.source(), SOURCE);
        if (!omitted.isEmpty()) {
            Set<String> own = effect.unit().spec().filesRead(effect.source());
            requireNone(
                    omitted.stream().filter(entry -> own.contains(entry.path())).toList());
            effect.log("Left out of the build, as submodules or as links that may leave the repository: "
                    + paths(omitted));
        }
        return path -> effect.workspace().resolve(RelativePath.join(SOURCE, RelativePath.normalize(path)));
    }

    /** Refuses to go on without files that are the Unit's. */
    public static void requireNone(List<Entry> omitted) {
        if (!omitted.isEmpty()) {
            throw Problem.invalid(
                    "The Unit's files include what cannot be written out, a submodule or a link that may leave the repository: %s. Commit the files themselves there."
                            .formatted(paths(omitted)));
        }
    }

    private static String paths(List<Entry> entries) {
        return Wording.list(
                entries.stream().map(Entry::path).map(Wording::quote).toList());
    }
}
