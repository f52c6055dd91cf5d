package io.stackgate.project;

import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.outside.process.DaemonThreads;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Background work that is done for each project. Projects do not wait for each other, so a remote that hangs holds up
 * its own project only, and however often the work is asked for meanwhile, it is done once more.
 */
public final class BackgroundTask {
    private static final Logger LOG = LoggerFactory.getLogger(BackgroundTask.class);

    private enum State {
        RUNNING,
        WANTED_AGAIN
    }

    private final String name;
    private final Consumer<Project> work;
    private final Executor threads;
    private final Map<Project, State> states = new ConcurrentHashMap<>();

    /** The name is for threads and the log. */
    public BackgroundTask(String name, Consumer<Project> work) {
        this.name = name;
        this.work = work;
        threads = DaemonThreads.named(name);
    }

    /** Returns at once. */
    public void request(Project project) {
        if (states.merge(project, State.RUNNING, (before, unused) -> State.WANTED_AGAIN) == State.RUNNING) {
            threads.execute(() -> run(project));
        }
    }

    private void run(Project project) {
        do {
            try {
                work.accept(project);
            } catch (Problem problem) {
                LOG.warn(
                        "{} of {} failed, and is tried again: {}",
                        name,
                        project.name(),
                        Wording.oneLine(problem.detail()));
            } catch (RuntimeException | Error e) {
                LOG.error("{} of {} failed, and is tried again", name, project.name(), e);
            }
        } while (states.compute(project, (unused, state) -> state == State.WANTED_AGAIN ? State.RUNNING : null)
                != null);
    }
}
