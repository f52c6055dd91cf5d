package io.stackgate.server.hosts;

import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.base.tree.Revision;
import io.stackgate.outside.hosts.GitHost;
import io.stackgate.project.BackgroundTask;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.workflow.preview.Preview;
import io.stackgate.workflow.preview.PreviewText;
import io.stackgate.workflow.preview.Previews;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Keeps one comment and one commit status on each open pull request. */
@Component
public final class PullRequestPreviews {
    private static final Logger LOG = LoggerFactory.getLogger(PullRequestPreviews.class);

    private static final String CONTEXT = "stackgate/preview";

    private record Seen(int pullRequest, Revision head) {}

    private final Projects projects;
    private final Previews previews;
    private final PublicLinks links;
    private final Map<Project, Set<Seen>> done = new ConcurrentHashMap<>();
    private final Cache<Seen, Boolean> told =
            Caffeine.newBuilder().maximumSize(1000).executor(Runnable::run).build();
    private final BackgroundTask looking = new BackgroundTask("Previewing pull requests", this::look);

    PullRequestPreviews(Projects projects, Previews previews, PublicLinks links) {
        this.projects = projects;
        this.previews = previews;
        this.links = links;
    }

    @Scheduled(
            initialDelayString = "${stackgate.poll-interval:15s}",
            fixedDelayString = "${stackgate.poll-interval:15s}")
    void wakeAll() {
        projects.spread(this::wake);
    }

    /** Has the project looked at soon, and does not wait for that. */
    public void wake(Project project) {
        if (project.host().isPresent() && !project.settings().worker()) {
            looking.request(project);
        }
    }

    /** Whoever can open a fork need not be trusted with the service's time, or with what it may fetch. */
    private void look(Project project) {
        GitHost host = project.host().orElseThrow();
        Map<Seen, GitHost.PullRequest> open = host.openPullRequests().stream()
                .filter(request -> !request.fromAFork())
                .collect(toMap(
                        request -> new Seen(request.number(), request.head()), request -> request, (one, same) -> one));
        Set<Seen> known = done.computeIfAbsent(project, unused -> new HashSet<>());
        known.retainAll(open.keySet());
        if (known.containsAll(open.keySet())) {
            return;
        }
        Snapshot snapshot = project.latest();
        open.forEach((seen, request) -> {
            try {
                if (!known.contains(seen)
                        && request.target().equals(snapshot.refs().defaultBranch())
                        && snapshot.objects().has(request.head())) {
                    show(snapshot, host, request);
                    known.add(seen);
                }
            } catch (RuntimeException failure) {
                LOG.warn(
                        "The preview of pull request {} of {} failed, and is tried again: {}",
                        request.number(),
                        project.name(),
                        Wording.oneLine(failure instanceof Problem problem ? problem.detail() : failure.toString()));
            }
        });
    }

    /** The comment comes last and names its commit, so after a restart, or on another replica, it shows that all is done. */
    private void show(Snapshot snapshot, GitHost host, GitHost.PullRequest request) {
        String marker = "<!-- stackgate preview "
                + Digest.of(snapshot.project().name()).hex().substring(0, 12);
        String firstLine = marker + " " + request.head() + " -->\n";
        Optional<String> earlier = host.comment(request.number(), marker);
        if (earlier.filter(text -> text.startsWith(firstLine.strip())).isPresent()) {
            return;
        }
        Optional<String> link = links.to(snapshot.project(), "preview?revision=" + request.head());
        Preview preview;
        try {
            preview = previews.of(snapshot, request.head());
        } catch (RuntimeException failure) {
            // Once only, since a host limits the statuses of a commit.
            Seen seen = new Seen(request.number(), request.head());
            if (told.getIfPresent(seen) == null) {
                host.setStatus(
                        request.head(),
                        new GitHost.Status(
                                CONTEXT,
                                GitHost.State.FAILURE,
                                "The preview could not be made, and is tried again.",
                                link.orElse(null)));
                told.put(seen, true);
            }
            throw failure;
        }
        host.setStatus(
                request.head(),
                new GitHost.Status(
                        CONTEXT,
                        preview.valid() ? GitHost.State.SUCCESS : GitHost.State.FAILURE,
                        preview.headline().strip(),
                        link.orElse(null)));
        if (earlier.isPresent() || !preview.changesNothing()) {
            host.putComment(
                    request.number(),
                    marker,
                    firstLine + PreviewText.markdown(preview, host.longestComment() - firstLine.length(), link));
        }
    }
}
