package io.stackgate.kinds.vite;

import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.Builds;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.DriverAccess;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.desired.UnitSpec;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** Builds a front end with its own scripts. */
final class NpmBuild {
    private static final String NODE = "24";

    private NpmBuild() {}

    static void requireSupported(ViteOciBundle.Build build) {
        if (!build.nodeVersion().equals(NODE)) {
            throw Problem.invalid(
                    "spec.build.nodeVersion is %s, but a bundle is built only with Node.js %s. Set it to \"%2$s\"."
                            .formatted(Wording.quote(build.nodeVersion()), NODE));
        }
    }

    /** Gives the folder that the build has written. */
    static Path run(UnitSpec.Source source, EffectContext effect) {
        requireNode(effect);
        Path project = Builds.checkOut(effect).apply(source.path());
        if (!Files.isRegularFile(project.resolve("package.json"))) {
            // npm would search the folders above, and build whatever it finds there.
            throw Problem.invalid("The folder " + Wording.quote(source.path())
                    + " has no package.json. Name the front end's own folder in spec.source.path.");
        }
        // Any package can bring a script. And Vite writes its own variables into the bundle, which runs in every
        // environment.
        DriverAccess reach = effect.reach();
        List<String> withheld = reach.variables().keySet().stream()
                .filter(name -> name.startsWith("VITE_")
                        || !(name.equals("PATH") || reach.ownVariables().contains(name)))
                .toList();
        Command npm = Command.of("npm").in(project).withoutVariables(withheld);
        effect.require(npm.with("ci"));
        effect.require(npm.with("run", "build"));
        Path dist = project.resolve("dist");
        if (!Files.isDirectory(dist, LinkOption.NOFOLLOW_LINKS)) {
            throw Problem.invalid("npm run build left no folder dist in " + Wording.quote(source.path())
                    + ". Have the build write its output there.");
        }
        return dist;
    }

    private static void requireNode(EffectContext effect) {
        String found = effect.has("node")
                ? effect.require(Command.of("node", "--version")).text()
                : "none";
        if (!found.startsWith("v" + NODE + ".")) {
            throw new Problem(
                    ErrorCode.PROGRAM_MISSING,
                    "The build needs Node.js %s, but PATH has %s. Have an admin put it first on the PATH in %s.variables."
                            .formatted(
                                    NODE, Wording.oneLine(found), effect.reach().settings()));
        }
    }
}
