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
import io.stackgate.server.web.page.PageLayout;
import io.stackgate.server.web.page.PageLinks;
import io.stackgate.server.web.page.Refusal;
import io.stackgate.server.web.page.Submissions;
import io.stackgate.server.web.page.WritePermissions;
import io.stackgate.workflow.app.AppRequests;
import io.stackgate.workflow.app.ReleaseMaker;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.stackgate.workflow.write.releases.ReleaseProof;
import io.stackgate.workflow.write.releases.RunningApp;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestMethod;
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
        return page.live("app", app)
                .addObject("app", status)
                .addObject("mayDeploy", mayDeploy)
                .addObject(
                        "removals",
                        environments.stream()
                                .flatMap(state -> Stream.ofNullable(
                                                WritePermissions.removal(page, state, ResourceId.stack(app)))
                                        .filter(unused -> state.desired().isOfAnApp(ResourceId.stack(app)))
                                        .map(href -> PageLayout.Link.to(state.name(), href)))
                                .toList())
                .addObject("known", page.parameter("known") != null)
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
            boolean created = maker.request(
                            page.project(),
                            app,
                            page.parameter("revision"),
                            page.parameters("image"),
                            false,
                            page.caller())
                    .created();
            return PageContext.redirect(PageLinks.with(page.links().app(app), "known", created ? null : true));
        } catch (Problem refused) {
            return Refusal.on(app(page, app), refused);
        }
    }

    @RequestMapping(
            path = PageLinks.ENVIRONMENT + "/deploy",
            method = {RequestMethod.GET, RequestMethod.POST})
    ModelAndView deploy(PageContext page, @RequestParam String release) {
        EnvironmentState state = page.environment();
        ReleaseName name = ReleaseName.parse(release);
        String verb = state.environment().allowedSources().isEmpty() ? "Deploy" : "Promote";
        ModelAndView form = form(page, "deploy", release, verb + " %s to %s")
                .addObject("action", verb + " now")
                .addObject(
                        "foreign",
                        state.desired()
                                .stack(name.app())
                                .filter(stack -> !stack.value().metadata().isOfAnApp())
                                .isPresent())
                .addObject("lacking", proof.whyNot(state, name).orElse(null));
        return submissions.submit(
                page,
                form,
                step -> requests.deploy(
                        step.environment(),
                        List.of(release),
                        List.of(),
                        page.message("allowUnproven"),
                        page.parameter("takeOver") != null));
    }

    @RequestMapping(
            path = PageLinks.ENVIRONMENT + "/restore",
            method = {RequestMethod.GET, RequestMethod.POST})
    ModelAndView restore(PageContext page, @RequestParam String release) {
        return submissions.submit(
                page,
                form(page, "restore", release, "Restore %s in %s"),
                step -> requests.rollback(
                        step.environment(),
                        List.of(),
                        List.of(release),
                        requireNonNullElse(page.message("reason"), "")));
    }

    private ModelAndView form(PageContext page, String template, String name, String title) {
        AppRelease release = ReleaseLog.of(page.snapshot()).require(ReleaseName.parse(name));
        return Submissions.form(
                        page,
                        template,
                        PageLinks.with(page.links().below(template), "release", name),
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
