package io.stackgate.inspect;

import io.stackgate.git.Freshness;
import io.stackgate.problem.Problem;
import io.stackgate.project.Controls;
import io.stackgate.project.Project;
import io.stackgate.project.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether this instance can use a project.
 *
 * @param mirrorAgeSeconds since the remote was last read; 0 for a hosted project, and null if it never was
 * @param problems what is wrong, each with what to do
 */
public record ProjectHealth(Status status, @Nullable Long mirrorAgeSeconds, List<String> problems) {
    private static final int LISTED = 20;

    /** From best to worst. */
    public enum Status {
        UP,
        /** Its remote has not been asked yet. */
        UNKNOWN,
        /** It can be read, but its remote is in trouble or an environment has a fault. */
        DEGRADED,
        /** Nothing of it can be read. */
        UNAVAILABLE
    }

    /** Asks the remote first if a read would. Its failure is then part of the answer. */
    public static ProjectHealth afterLooking(Project project) {
        try {
            project.recent();
        } catch (Problem unreachable) {
            return new ProjectHealth(Status.UNAVAILABLE, null, List.of(unreachable.detail()));
        }
        return of(project);
    }

    /** From what is known, without waiting for the remote. */
    public static ProjectHealth of(Project project) {
        Freshness freshness = project.authority().freshness();
        Long age = freshness.age().map(Duration::toSeconds).orElse(null);
        List<String> problems = new ArrayList<>(freshness.trouble().stream().toList());
        Snapshot snapshot = project.known();
        if (snapshot.sourceHead().isEmpty() && !problems.isEmpty()) {
            return new ProjectHealth(Status.UNAVAILABLE, age, problems);
        }
        try {
            snapshot.sourceHead().ifPresent(unused -> problems.addAll(faults(snapshot.controls())));
        } catch (Problem unreadable) {
            problems.add(unreadable.detail());
            return new ProjectHealth(Status.UNAVAILABLE, age, problems);
        }

        return new ProjectHealth(
                !problems.isEmpty() ? Status.DEGRADED : age != null ? Status.UP : Status.UNKNOWN, age, problems);
    }

    private static List<String> faults(Controls controls) {
        return controls.names().stream()
                .flatMap(
                        name -> controls
                                .faultOf(name)
                                .map(fault -> "The environment " + name + " cannot be used. " + fault.detail())
                                .stream())
                .limit(LISTED)
                .toList();
    }
}
