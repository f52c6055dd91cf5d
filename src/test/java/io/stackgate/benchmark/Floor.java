package io.stackgate.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Documents;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.StoredConfig;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.treewalk.CanonicalTreeParser;

/** One durable commit of three files and one push to a local path, with bare JGit, rewriting only the changed trees. */
final class Floor {
    private static final String BRANCH = "refs/heads/gitopsctr/desired/dev";
    private static final RefSpec SPEC = new RefSpec(BRANCH + ":" + BRANCH);
    private static final int WARM_UP = 60;
    private static final int RUNS = 100;

    private Floor() {}

    /** On copies of the project's desired branch. Returns the median. */
    static double measure(BareRepository project, String stack, String among) {
        List<String> paths = List.of(
                "stacks/" + stack + ".yaml", "units/" + stack + "/web.yaml", "materialized/" + stack + "/web/web.yaml");
        BareRepository remote = copyOf(project);
        BareRepository local = copyOf(project);
        Timings timings = new Timings("the floor among " + among);
        for (int i = 0; i < WARM_UP + RUNS; i++) {
            String content = Documents.deployment(stack, "v" + i, 2);
            assertThat(timings.time(() -> commitAndPush(local.jgit(), remote, paths, content)))
                    .isEqualTo(RemoteRefUpdate.Status.OK);
        }
        return timings.report(WARM_UP);
    }

    private static BareRepository copyOf(BareRepository project) {
        BareRepository copy = BareRepository.create();
        try {
            StoredConfig config = copy.jgit().getConfig();
            config.setBoolean("core", null, "fsyncObjectFiles", true);
            config.setBoolean("core", null, "fsyncRefFiles", true);
            config.setBoolean("receive", null, "autogc", false);
            config.setInt("gc", null, "auto", 0);
            config.setInt("gc", null, "autoPackLimit", 0);
            config.save();
            Git.wrap(copy.jgit())
                    .fetch()
                    .setRemote(project.path().toString())
                    .setRefSpecs(SPEC)
                    .call();
            return copy;
        } catch (IOException | GitAPIException e) {
            throw new IllegalStateException(e);
        }
    }

    private static RemoteRefUpdate.Status commitAndPush(
            Repository local, BareRepository remote, List<String> paths, String content) {
        try (ObjectInserter inserter = local.newObjectInserter();
                ObjectReader reader = inserter.newReader()) {
            RevCommit head = local.parseCommit(local.resolve(BRANCH));
            Map<String, ObjectId> files = new HashMap<>();
            for (String path : paths) {
                files.put(path, inserter.insert(Constants.OBJ_BLOB, (content + "# " + path).getBytes(UTF_8)));
            }
            CommitBuilder commit = new CommitBuilder();
            commit.setTreeId(rewrite(inserter, reader, head.getTree(), files));
            commit.setParentId(head);
            commit.setAuthor(head.getAuthorIdent());
            commit.setCommitter(head.getCommitterIdent());
            commit.setMessage("Change one Stack\n");
            RefUpdate update = local.updateRef(BRANCH);
            update.setNewObjectId(inserter.insert(commit));
            inserter.flush();
            update.update();
            return Git.wrap(local)
                    .push()
                    .setRemote(remote.path().toString())
                    .setRefSpecs(SPEC)
                    .call()
                    .iterator()
                    .next()
                    .getRemoteUpdate(BRANCH)
                    .getStatus();
        } catch (IOException | GitAPIException e) {
            throw new IllegalStateException(e);
        }
    }

    private static ObjectId rewrite(
            ObjectInserter inserter, ObjectReader reader, ObjectId tree, Map<String, ObjectId> files)
            throws IOException {
        Map<String, Map<String, ObjectId>> below = new HashMap<>();
        files.forEach((path, blob) -> {
            String[] steps = path.split("/", 2);
            below.computeIfAbsent(steps[0], unused -> new HashMap<>()).put(steps.length == 1 ? "" : steps[1], blob);
        });
        TreeFormatter rewritten = new TreeFormatter((int) reader.getObjectSize(tree, Constants.OBJ_TREE));
        for (CanonicalTreeParser entry = new CanonicalTreeParser(null, reader, tree); !entry.eof(); entry.next(1)) {
            String name = entry.getEntryPathString();
            Map<String, ObjectId> changes = below.get(name);
            ObjectId id = changes == null
                    ? entry.getEntryObjectId()
                    : changes.containsKey("")
                            ? changes.get("")
                            : rewrite(inserter, reader, entry.getEntryObjectId(), changes);
            rewritten.append(name, entry.getEntryFileMode(), id);
        }
        return inserter.insert(rewritten);
    }
}
