package io.stackgate.model.app;

import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.state.Catalog;
import java.util.Set;
import java.util.TreeSet;
import tools.jackson.databind.node.ObjectNode;

/**
 * All that an App reads at one commit, in any of its environments. Finding it out renders nothing.
 *
 * @param paths the files, and the App's own
 */
public record AppInputs(Digest digest, Set<String> paths) {
    public static AppInputs of(App app, Tree commit, Catalog catalog) {
        Faults faults = new Faults();
        ObjectNode all = Nodes.object();
        Set<String> paths = new TreeSet<>(Set.of(app.document().file().name()));
        for (String environment : app.environments()) {
            faults.attempt(() -> new AppStack(app, environment, catalog).inputs(commit))
                    .ifPresent(inputs -> {
                        all.set("in " + environment, inputs);
                        paths.addAll(inputs.get("files").propertyNames());
                    });
        }
        faults.throwIfAny();
        app.images()
                .forEach(image -> all.set(
                        "image " + image.repository(), Binder.write(image).without("follow")));
        return new AppInputs(Digest.of(all), paths);
    }
}
