package io.stackgate.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;

/** How long a reviewed promotion takes in a large environment. */
final class Writes {
    private static final int WARM_UP = 100;
    private static final int RUNS = 200;

    private Writes() {}

    static void promoteAndLand(Client project) {
        applyEverything(project);
        approve(
                project,
                project.post("environments/prod/promote?from=dev&" + Workload.everything())
                        .proposed());
        Timings promote = new Timings("promote one Stack to a gated environment");
        Timings land = new Timings("approve and land it");
        for (int i = 0; i < WARM_UP + RUNS; i++) {
            project.post("environments/dev/apply", Workload.stack(i, "green")).committed();
            String file = Workload.greenFile(i);
            Reply proposal = promote.time(() -> project.post("environments/prod/promote?from=dev&file=" + file))
                    .proposed();
            land.time(() -> approve(project, proposal));
        }
        promote.report(WARM_UP);
        land.report(WARM_UP);
    }

    static Reply applyEverything(Client project) {
        return project.post("environments/dev/apply?sourceRevision=main&" + Workload.everything())
                .committed();
    }

    static Reply approve(Client project, Reply proposal) {
        Reply change = project.as("first")
                .post("changes/" + proposal.at("/change") + "/approve?revision=" + proposal.revision())
                .ok();
        assertThat(change.at("/state")).isEqualTo("landed");
        return change;
    }
}
