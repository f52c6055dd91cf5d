package io.stackgate.server.demo;

import static java.util.Objects.requireNonNull;

import io.stackgate.base.tree.Revision;
import io.stackgate.base.tree.Tree;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.outside.git.CommitMessage;
import io.stackgate.outside.git.TransactionPlan;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.roles.Grant;
import io.stackgate.project.roles.Person;
import io.stackgate.project.roles.Role;
import io.stackgate.project.roles.Scope;
import io.stackgate.project.settings.Settings;
import io.stackgate.workflow.app.Deploy;
import io.stackgate.workflow.automation.AutoDeployer;
import io.stackgate.workflow.automation.SourceFollower;
import io.stackgate.workflow.checks.CheckReport;
import io.stackgate.workflow.checks.CheckRequests;
import io.stackgate.workflow.fleet.FleetResult;
import io.stackgate.workflow.fleet.FleetSelector;
import io.stackgate.workflow.fleet.Fleets;
import io.stackgate.workflow.fleet.Rollouts;
import io.stackgate.workflow.review.Reviews;
import io.stackgate.workflow.run.Receipts;
import io.stackgate.workflow.write.Apply;
import io.stackgate.workflow.write.Operation;
import io.stackgate.workflow.write.Promote;
import io.stackgate.workflow.write.Write;
import io.stackgate.workflow.write.WritePipeline;
import io.stackgate.workflow.write.WriteResult;
import io.stackgate.workflow.write.releases.RunningApp;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.stereotype.Component;

/**
 * Hosts the example when no project is configured. One release has gone all the way; the next has reached staging, and
 * its promotion to prod waits for review. An App has its second Release in dev, ready for staging. A fleet is up with the first release's platform, and the second's has had its
 * first wave. All of it goes through the same services as any request.
 */
@Component
record Demo(
        Settings settings,
        Projects projects,
        WritePipeline pipeline,
        Reviews reviews,
        Receipts receipts,
        Fleets fleets,
        Rollouts rollouts,
        SourceFollower follower,
        AutoDeployer deployer,
        CheckRequests checks,
        Clock clock)
        implements ApplicationRunner {
    static final String PROJECT = "shop";
    static final String APP = "basket";

    private static final FleetSelector FLEET = FleetSelector.ofFile("fleets/stores.yaml");
    private static final Caller CI = actor("demo-ci");
    private static final Caller APPROVER = actor("demo-approver");

    @Override
    public void run(ApplicationArguments arguments) {
        if (settings.runsDemo() && projects.host(PROJECT, Caller.SERVICE)) {
            Project project = projects.get(PROJECT, Caller.SERVICE);
            SampleRunner runner = new SampleRunner(receipts, project, CI);
            WriteResult first = release(
                    project, ExampleFiles.earlier(project.objects().emptyTree()), "Release storefront 1.4", runner);
            reviews.approve(
                    project,
                    requireNonNull(first.change()),
                    APPROVER,
                    String.valueOf(first.revision()),
                    "A sample approval from the demo.",
                    null);
            runner.deliver("prod");
            fleets.up(project, FLEET, new FleetResult.Order(CI, false, "Give every store the platform"));
            release(
                    project,
                    ExampleFiles.current(project.objects().emptyTree()),
                    "Release storefront 1.5, with more replicas for the sale",
                    runner);
            rollouts.advance(project, FLEET, null, false, new FleetResult.Order(CI, false, "Try gateway 3.2"));
        }
    }

    /** Takes a release as far as it goes without a reviewer. */
    private WriteResult release(Project project, Tree sources, String why, SampleRunner runner) {
        project.write("dev", snapshot -> {
            Revision commit = project.objects()
                    .write(
                            sources,
                            snapshot.sourceHead().stream().toList(),
                            CI.author(),
                            clock.instant(),
                            CommitMessage.of(why));
            return new TransactionPlan<>(commit, List.of(snapshot.refs().move("main", commit)));
        });
        follower.look(project);
        deployer.look(project);
        if (RunningApp.in(project.known().environment("staging"), APP).isEmpty()) {
            submit(project, "staging", new Deploy(List.of(new ReleaseName(APP, 1)), null, false), why);
            checks.report(
                    project,
                    "staging",
                    APP,
                    "e2e",
                    new CheckReport("1", true, null, "A sample result from the demo.", true),
                    CI);
        }
        submit(project, "dev", new Apply(List.of(), files("stack-templates", "dev"), "main", PROJECT, false), why);
        runner.deliver("dev");
        submit(project, "staging", Promote.of("dev", files("promoted", "staging"), PROJECT), why);
        runner.deliver("staging");
        return submit(project, "prod", Promote.of("staging", files("promoted", "prod"), PROJECT), why);
    }

    private WriteResult submit(Project project, String environment, Operation operation, String why) {
        return pipeline.submit(project, new Write(environment, CI, operation, false, null, why, null));
    }

    private static List<String> files(String templates, String environment) {
        String folder = "deployment/environments/" + environment;
        return List.of("deployment/" + templates, folder + "/stacks", folder + "/units");
    }

    private static Caller actor(String name) {
        return new Caller(
                new Person("demo:" + name, name), null, Set.of(), List.of(Grant.of(Role.ADMIN, Scope.of(PROJECT))));
    }
}
