package io.stackgate.server.demo;

import io.stackgate.base.problem.Faults;
import io.stackgate.project.Projects;
import io.stackgate.project.Snapshot;
import io.stackgate.project.roles.Caller;
import io.stackgate.project.settings.Settings;
import io.stackgate.server.security.GeneratedUsers;
import io.stackgate.workflow.app.AppRequests;
import io.stackgate.workflow.review.Changes;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Tells a new user what to try. It prints rather than logs, so that a new token reaches no log collector's format. */
@Component
record Welcome(Settings settings, GeneratedUsers users, Projects projects, AppRequests apps, Changes changes) {

    @EventListener
    void print(ApplicationReadyEvent ready) {
        org.springframework.core.env.Environment properties =
                ready.getApplicationContext().getEnvironment();
        String address = properties.getProperty("server.address", "127.0.0.1");
        String host = address.equals("0.0.0.0") || address.equals("::")
                ? "localhost"
                : address.contains(":") ? "[" + address + "]" : address;
        System.out.println(text("http://" + host + ":" + properties.getProperty("local.server.port")));
    }

    private String text(String url) {
        StringBuilder text = new StringBuilder("\nStackgate is ready at " + url + "\n");
        if (!users.accounts().isEmpty()) {
            text.append(
                    users.accounts().stream().anyMatch(GeneratedUsers.Account::fresh)
                            ? "\nNo user is configured, so these were generated. A token is also the password in the browser, and is printed only once:\n"
                            : "\nNo user is configured, so those of an earlier start are used. A token is also the password in the browser:\n");
            users.accounts()
                    .forEach(account -> text.append("  %-9s %s%s\n"
                            .formatted(
                                    account.name(),
                                    account.fresh() ? account.token() + "  kept in " : "in ",
                                    account.file())));
        }
        String token = users.accounts().stream()
                .findFirst()
                .map(admin -> admin.fresh()
                        ? admin.token()
                        : "$(cat '" + admin.file().toString().replace("'", "'\\''") + "')")
                .orElse("$TOKEN");
        String curl = "  curl -H \"Authorization: Bearer " + token + "\" ";
        if (settings.runsDemo()) {
            text.append(new Faults().attempt(() -> demoSteps(url, token, curl)).orElse(""))
                    .append("\nThe demo is at " + url + "/projects/shop\n");
        } else {
            // The data directory may still host the demo, which is not what a new setting is about.
            projects.all().stream()
                    .filter(project ->
                            settings.projects().isEmpty() || settings.projects().containsKey(project.name()))
                    .findFirst()
                    .ifPresent(project -> text.append("\nList the environments:\n" + curl + url + "/api/v1/projects/"
                            + project.name() + "/environments\n"));
            text.append("\nSign the command line in:\n  stackgate login " + url + "\n");
        }
        return text.toString();
    }

    /** Only those that are still to be taken. */
    private String demoSteps(String url, String token, String curl) {
        Snapshot demo = projects.get(Demo.PROJECT, Caller.SERVICE).latest();
        StringBuilder text = new StringBuilder();
        if (apps.next(demo.environment("staging"), Demo.APP, turn -> true).isPresent()) {
            text.append("\nPromote the demo's App from dev to staging:\n")
                    .append(curl + "-X POST '" + url + "/api/v1/projects/shop/environments/staging/deploy?app="
                            + Demo.APP + "'\n")
                    .append("\nThen see what was committed:\n")
                    .append("  git clone -b gitopsctr/desired/staging \""
                            + url.replace("://", "://admin:" + token + "@") + "/git/shop.git\" shop-staging\n");
        }
        changes.pending(demo, Caller.SERVICE).stream()
                .filter(change -> changes.lacksApproval(demo, change))
                .findFirst()
                .ifPresent(change -> text.append("\nA Change to " + change.environment() + " waits for review at " + url
                        + "/projects/shop/changes/" + change.id() + "\n"));
        return text.toString();
    }
}
