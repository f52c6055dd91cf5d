package io.stackgate.project;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.desired.SourceContext;
import io.stackgate.model.driver.AllowedCharts;
import io.stackgate.model.projection.Sources;
import io.stackgate.outside.git.Revisions;
import io.stackgate.outside.git.remote.Remote;
import io.stackgate.outside.oci.PinnedReference;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The commits of a project's repository, and of the template repositories that it may read. */
final class GitSources implements Sources {
    private final Snapshot snapshot;

    /** So that many templates from one branch cost one fetch, and all see the same commit. */
    private final Map<List<String>, SourceContext> acquired = new ConcurrentHashMap<>();

    /** So that many Units with the same wrong dependency do not each download an index. */
    private final Map<List<String>, Problem> refusedCharts = new ConcurrentHashMap<>();

    GitSources(Snapshot snapshot) {
        this.snapshot = snapshot;
    }

    @Override
    public Tree tree(Revision revision) {
        return snapshot.objects().tree(revision);
    }

    @Override
    public <T> T bundle(String uri, Function<Map<String, byte[]>, T> verify) {
        return snapshot.project()
                .bundles()
                .open(PinnedReference.ofUri(uri).orElseThrow(), (manifest, files) -> verify.apply(files));
    }

    @Override
    public AllowedCharts charts() {
        return (repository, name, version) -> {
            List<String> chart = List.of(repository, name, version);
            Problem earlier = refusedCharts.get(chart);
            if (earlier != null) {
                throw earlier;
            }
            try {
                return snapshot.project().charts().archive(repository, name, version);
            } catch (Problem problem) {
                refusedCharts.put(chart, problem);
                throw problem;
            }
        };
    }

    @Override
    public boolean has(Revision revision) {
        return snapshot.objects().has(revision);
    }

    @Override
    public boolean isAncestor(Revision ancestor, Revision descendant) {
        return snapshot.objects().isAncestor(ancestor, descendant);
    }

    @Override
    public SourceContext acquire(String repository, String revision) {
        if (repository.equals(SourceContext.OWN_REPOSITORY)) {
            return new SourceContext(repository, Revisions.resolve(snapshot.objects(), snapshot.refs(), revision));
        }
        return acquired.computeIfAbsent(List.of(repository, revision), unused -> {
            Remote remote = snapshot.project().templates().open(repository);
            return new SourceContext(remote.url().toString(), remote.fetchInto(snapshot.objects(), revision));
        });
    }
}
