package io.stackgate.server.api;

import io.stackgate.model.app.ReleaseName;
import io.stackgate.project.Project;
import io.stackgate.query.Page;
import io.stackgate.query.Table;
import io.stackgate.query.apps.AppQuery;
import io.stackgate.query.apps.AppStatus;
import io.stackgate.query.apps.AppStatus.AppInEnvironment;
import io.stackgate.query.apps.ReleaseStatus;
import io.stackgate.server.api.exchange.ApiContext;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.server.api.exchange.Paging;
import io.stackgate.server.api.exchange.Routes;
import io.stackgate.workflow.app.ReleaseMaker;
import io.stackgate.workflow.write.releases.ReleaseLog;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import jakarta.validation.Valid;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

@RestController
@RequestMapping(Routes.PROJECT + "/apps")
@Tag(name = "Apps")
record AppController(AppQuery apps, ReleaseMaker maker) {
    record AppList(List<AppStatus> items, @Nullable String next) {}

    record ReleaseList(List<ReleaseStatus> items, @Nullable String next) {}

    @GetMapping
    @Operation(summary = "List the Apps, with what runs in each environment and what is ready to move")
    ResponseEntity<Negotiated<AppList>> listApps(
            ApiContext api, @RequestParam @Nullable String search, @Valid @ParameterObject Paging paging) {
        Page<AppStatus> page = apps.list(api.project().recent(), search, paging.after(), paging.size());
        return Negotiated.of(new AppList(page.items(), page.next()), () -> table(page.items()))
                .paged("after", page.next());
    }

    @GetMapping("/{app}")
    @Operation(summary = "Get an App")
    Negotiated<AppStatus> getApp(ApiContext api, @PathVariable String app) {
        AppStatus status = api.project().read(snapshot -> apps.get(snapshot, app));
        return Negotiated.of(status, () -> table(List.of(status)));
    }

    @PostMapping("/{app}/releases")
    @Operation(summary = "Make a Release of a commit and of images, unless the same one exists")
    ResponseEntity<Negotiated<ReleaseStatus>> makeRelease(
            ApiContext api,
            @PathVariable String app,
            @RequestParam @Nullable String revision,
            @RequestParam(required = false) List<String> image,
            @RequestParam(defaultValue = "false") boolean dryRun) {
        Project project = api.project();
        ReleaseMaker.Made made = maker.request(project, app, revision, api.repeated("image"), dryRun, api.caller());
        ReleaseStatus status = apps.release(made.after(), made.release());
        ResponseEntity.BodyBuilder reply = made.created() && !dryRun
                ? ResponseEntity.created(ServletUriComponentsBuilder.fromCurrentContextPath()
                        .path(Routes.PROJECT + "/apps/{app}/releases/{release}")
                        .build(project.name(), app, status.release()))
                : ResponseEntity.ok();
        return reply.body(Negotiated.of(status, () -> releases(List.of(status))));
    }

    @GetMapping("/{app}/releases")
    @Operation(summary = "List an App's Releases, newest first")
    ResponseEntity<Negotiated<ReleaseList>> listReleases(
            ApiContext api, @PathVariable String app, @Valid @ParameterObject Paging paging) {
        Page<ReleaseStatus> page = apps.releases(api.project().recent(), app, paging.after(), paging.size());
        return Negotiated.of(new ReleaseList(page.items(), page.next()), () -> releases(page.items()))
                .paged("after", page.next());
    }

    @GetMapping("/{app}/releases/{release}")
    @Operation(summary = "Get a Release, with where it runs, where it is proven, and who approved it")
    Negotiated<ReleaseStatus> getRelease(ApiContext api, @PathVariable String app, @PathVariable String release) {
        ReleaseStatus status = api.project()
                .read(snapshot -> apps.release(
                        snapshot, ReleaseLog.of(snapshot).require(ReleaseName.parse(app + "/" + release))));
        return Negotiated.of(status, () -> releases(List.of(status)));
    }

    private static String table(List<AppStatus> apps) {
        List<Map.Entry<String, Map.Entry<String, AppInEnvironment>>> rows = apps.stream()
                .flatMap(app -> app.environments().entrySet().stream().map(place -> Map.entry(app.name(), place)))
                .toList();
        return Table.of(List.of("APP", "ENVIRONMENT", "RELEASE", "TAG", "STATE", "READY"), rows, row -> {
                    AppInEnvironment place = row.getValue().getValue();
                    return Stream.of(
                            row.getKey(),
                            row.getValue().getKey(),
                            place.release(),
                            place.label(),
                            place.state(),
                            place.ready());
                })
                + WriteReplies.warnings(apps.stream()
                        .map(AppStatus::fault)
                        .filter(Objects::nonNull)
                        .toList());
    }

    private static Table releases(List<ReleaseStatus> releases) {
        return Table.of(
                List.of("RELEASE", "TAG", "COMMIT", "RUNS IN", "PROVEN IN"),
                releases,
                release -> Stream.of(
                        release.app() + "/" + release.release(),
                        release.label(),
                        release.revision().abbreviated(),
                        String.join(",", release.runsIn()),
                        String.join(",", release.provenIn())));
    }
}
