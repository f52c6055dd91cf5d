package io.stackgate.server.web.app;

import static java.util.Objects.requireNonNullElse;

import io.stackgate.base.problem.Problem;
import io.stackgate.model.app.App;
import io.stackgate.model.app.AppRelease;
import io.stackgate.model.app.ReleaseName;
import io.stackgate.model.resource.ResourceId;
import io.stackgate.project.EnvironmentState;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Role;
import io.stackgate.query.Page;
import io.stackgate.query.apps.AppQuery;
import io.stackgate.query.apps.AppStatus;
import io.stackgate.query.apps.ReleaseStatus;
import io.stackgate.query.apps.ReleaseStatus.ReleaseInEnvironment;
import io.stackgate.server.web.page.PageContext;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.server.web.page.Submissions;
import io.stackgate.server.web.page.WritePermissions;
import io.stackgate.workflow.app.AppRequests;
import io.stackgate.workflow.app.Deploy;
import io.stackgate.workflow.app.ReleaseMaker;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseProof;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
record AppPageController(
        AppQuery apps, AppRequests requests, ReleaseProof proof, ReleaseMaker maker, Submissions submissions) {
    private static final int RELEASES = 15;

    /** What can be done with a Release in an environment: deploy, restore, or nothing. */
    record Cell(
            String environment,
            @Nullable ReleaseInEnvironment stay,
            @Nullable String action) {}

    record Row(ReleaseStatus release, List<Cell> cells) {}

    @GetMapping(PageLinks.PROJECT + "/apps/{app}")
    ModelAndView app(PageContext page, @PathVariable String app) {
        Snapshot snapshot = page.snapshot();
        AppStatus status = apps.get(snapshot, app);
        Optional<App> declared = snapshot.apps().find(app);
        List<EnvironmentState> environments = status.environments().keySet().stream()
                .map(snapshot::environment)
                .toList();
        List<String> mayDeploy = environments.stream()
                .filter(state -> page.caller()
                        .has(
                                Role.SUBMITTER,
                                declared.map(found -> state.scope().inPartition(found.partition(state.name())))
                                        .orElseGet(() -> state.scopeOf(ResourceId.stack(app)))))
                .map(EnvironmentState::name)
                .toList();
        Page<ReleaseStatus> releases = apps.releases(snapshot, app, page.parameter("after"), RELEASES);
        return page.liveAt(PageLinks.with(page.links().app(app), "after", page.parameter("after")), "app", app)
                .addObject("app", status)
                .addObject("mayDeploy", mayDeploy)
                .addObject("mayRelease", declared.isPresent() && !mayDeploy.isEmpty())
                .addObject(
                        "rows",
                        releases.items().stream()
                                .map(release -> new Row(
                                        release,
                                        environments.stream()
                                                .map(state -> cell(
                                                        state, release, declared, mayDeploy.contains(state.name())))
                                                .toList()))
                                .toList())
                .addObject("pager", page.pager(releases));
    }

    @PostMapping(PageLinks.PROJECT + "/apps/{app}")
    ModelAndView release(PageContext page, @PathVariable String app) {
        try {
            if (maker.request(page.project(), app, page.parameter("revision"), page.parameters("image"), page.caller())
                    .created()) {
                return PageContext.redirect(page.links().app(app));
            }
            return app(page, app).addObject("known", true);
        } catch (Problem refused) {
            ModelAndView again = app(page, app)
                    .addObject("revision", page.parameter("revision"))
                    .addObject("images", String.join("\n", page.parameters("image")));
            Refusal.on(again, refused);
            return again;
        }
    }

    @GetMapping(PageLinks.ENVIRONMENT + "/deploy")
    ModelAndView deployForm(PageContext page, @RequestParam String release) {
        return form(
                        page,
                        "deploy",
                        release,
                        page.environment().environment().allowedSources().isEmpty()
                                ? "Deploy %s to %s"
                                : "Promote %s to %s")
                .addObject("allowUnproven", page.parameter("allowUnproven"))
                .addObject("takeOver", page.parameter("takeOver") != null)
                .addObject(
                        "foreign",
                        page.environment()
                                .desired()
                                .stack(ReleaseName.parse(release).app())
                                .filter(stack -> !stack.value().metadata().isOfAnApp())
                                .isPresent())
                .addObject(
                        "lacking",
                        proof.whyNot(page.environment(), ReleaseName.parse(release))
                                .orElse(null));
    }

    @PostMapping(PageLinks.ENVIRONMENT + "/deploy")
    ModelAndView deploy(PageContext page, @RequestParam String release) {
        return submissions.submit(page, deployForm(page, release), snapshot -> {
            Deploy deploy = requests.deploy(
                    snapshot.environment(page.links().environmentName()),
                    List.of(release),
                    List.of(),
                    page.message("allowUnproven"),
                    page.parameter("takeOver") != null);
            return new Submissions.Request(
                    deploy,
                    new Submissions.Fields()
                            .with("release", release)
                            .with("allowUnproven", deploy.allowUnproven())
                            .with("takeOver", page.parameter("takeOver")));
        });
    }

    @GetMapping(PageLinks.ENVIRONMENT + "/restore")
    ModelAndView restoreForm(PageContext page, @RequestParam String release) {
        return form(page, "restore", release, "Restore %s in %s").addObject("reason", page.parameter("reason"));
    }

    @PostMapping(PageLinks.ENVIRONMENT + "/restore")
    ModelAndView restore(PageContext page, @RequestParam String release) {
        return submissions.submit(page, restoreForm(page, release), snapshot -> {
            String reason = requireNonNullElse(page.message("reason"), "");
            return new Submissions.Request(
                    requests.rollback(
                            snapshot.environment(page.links().environmentName()), List.of(), List.of(release), reason),
                    new Submissions.Fields().with("release", release).with("reason", reason));
        });
    }

    private ModelAndView form(PageContext page, String template, String name, String title) {
        AppRelease release = ReleaseLog.of(page.snapshot()).require(ReleaseName.parse(name));
        return Submissions.form(
                        page,
                        template,
                        title.formatted(
                                release.app() + " " + release.label(),
                                page.links().environmentName()),
                        WritePermissions::rollback)
                .addObject("release", apps.release(page.snapshot(), release));
    }

    /** What is older than the running Release and has run here is restored, byte for byte. */
    private Cell cell(EnvironmentState state, ReleaseStatus release, Optional<App> declared, boolean allowed) {
        ReleaseName name = ReleaseName.of(release.app(), release.release());
        ReleaseInEnvironment stay = release.environments().get(state.name());
        boolean older = RunningApp.in(state, release.app())
                .filter(running -> running.release().number() > name.number())
                .isPresent();
        String action = null;
        if (allowed && (stay == null || !stay.running())) {
            if (older && requests.restorable(state, release.app()).anyMatch(name::equals)) {
                action = "restore";
            } else if (declared.flatMap(app -> app.controls(state.name())).isPresent()
                    && proof.whyNot(state, name).isEmpty()) {
                action = state.environment().allowedSources().isEmpty() ? "deploy" : "promote";
            }
        }
        return new Cell(state.name(), stay, action);
    }
}
