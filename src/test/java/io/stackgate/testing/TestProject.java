package io.stackgate.testing;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.Fault;
import io.stackgate.model.state.Catalog;
import io.stackgate.model.state.GraphRules;
import io.stackgate.model.state.Indexes;
import io.stackgate.project.Project;
import io.stackgate.project.Projects;
import io.stackgate.project.roles.Caller;
import io.stackgate.workflow.automation.ProjectPoller;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A project of a running service, with the repository that is its authority. */
public record TestProject(Service service, String name, BareRepository git) {

    /** Commits the files of {@link Documents#project}. */
    public TestProject withShop() {
        commit(Documents.project());
        return this;
    }

    public String commit(String path, String content) {
        return commit(Map.of(path, content));
    }

    public String commit(Map<String, String> files) {
        return commit("main", files);
    }

    public String commit(String branch, Map<String, String> files) {
        String commit = git.commit(branch, files);
        if (project().hosted().isPresent()) {
            project().latest();
        }
        return commit;
    }

    /** The same mirrored project as another instance serves it. */
    public TestProject on(Service replica) {
        replica.bean(Projects.class).configure(name, project().settings());
        return new TestProject(replica, name, git);
    }

    /** Drops all that the service has in memory about the project, and keeps its files. */
    public void restart() {
        service.bean(Projects.class).configure(name, project().settings());
    }

    /** The same as on an instance that has the signing key and nothing else. */
    public void restartWithoutFiles() {
        Path mirror = requireNonNull(project().authority().localFile("HEAD").getParent());
        project().authority().close();
        assertThat(FileSystemUtils.deleteRecursively(mirror.toFile())).isTrue();
        restart();
    }

    public void poll() {
        service.bean(ProjectPoller.class).poll(project());
    }

    public Reply health() {
        return api().get("health").ok();
    }

    /** Accepts every branch that health lists as damaged. */
    public void acceptDamage() {
        health().json()
                .get("damaged")
                .forEach(damaged -> api().as("admin")
                        .post("accept-state?reason=checked&branch="
                                + damaged.get("branch").stringValue() + "&revision="
                                + damaged.get("revision").stringValue())
                        .ok());
    }

    public Reply refresh(Reply proposal) {
        return api().post("changes/" + proposal.at("/change") + "/refresh");
    }

    public Project project() {
        return service.bean(Projects.class).get(name, Caller.SERVICE);
    }

    /** The project's routes, as the user "author". */
    public Client api() {
        return service.as("author").below("/api/v1/projects/" + name + "/");
    }

    /** An environment's routes, as the user "author". */
    public Client in(String environment) {
        return api().below("environments/" + environment + "/");
    }

    /** Applies documents to dev at the head of main. */
    public Reply apply(String... documents) {
        return applyTo("dev", "", documents);
    }

    public Reply applyTo(String environment, String options, String... documents) {
        return in(environment).post("apply?sourceRevision=main" + options, String.join("---\n", documents));
    }

    /** Commits the documents as one file, and promotes with that. */
    public Reply promote(String from, String to, String options, String... documents) {
        String content = String.join("---\n", documents);
        String path = "promotions/" + Digest.of(content).hex().substring(0, 8) + ".yaml";
        if (!git.files("main").containsKey(path)) {
            commit(path, content);
        }
        return in(to).post("promote?from=" + from + "&file=" + path + options);
    }

    public Reply approve(String user, Reply proposal) {
        return api().as(user).post("changes/" + proposal.at("/change") + "/approve?revision=" + proposal.revision());
    }

    public Reply change(Reply proposal) {
        return api().get("changes/" + proposal.at("/change")).ok();
    }

    /** Reports a Terraform Unit as delivered with the output url, or an OciImages Unit as built to that URI. */
    public Reply report(String environment, String address, String value) {
        return in(environment)
                .as("runner")
                .put(
                        "receipts/" + address,
                        reportFor(environment, address, value).toString());
    }

    public ObjectNode reportFor(String environment, String address, String value) {
        return reportFrom(in(environment), address, value);
    }

    /** The same through the routes of any instance's environment. */
    public static ObjectNode reportFrom(Client environment, String address, String value) {
        Reply unit = environment.get("units/" + address).ok();
        ObjectNode report = Nodes.object().put("unitBlob", unit.header("Git-Blob"));
        ObjectNode result = report.putObject("result");
        if (unit.at("/kind").equals("Terraform")) {
            result.putObject("applied").put("sourceRevision", unit.at("/spec/source/revision"));
            result.putObject("outputs").put("url", value);
            return report;
        }
        ObjectNode artifact = report.putObject("artifacts")
                .putObject("containers")
                .put("apiVersion", "artifact.gitopsctr.io/v1")
                .put("kind", "ContainerImages");
        artifact.putObject("metadata").put("name", "containers");
        artifact.putObject("producer")
                .put("apiVersion", "unit.gitopsctr.io/v1")
                .put("kind", "OciImages")
                .put("name", unit.at("/metadata/name"))
                .put("qualifiedName", address)
                .put("driverVersion", 1)
                .put("sourceRevision", unit.at("/spec/source/revision"))
                .put("inputHashVersion", 1)
                .put("inputHash", unit.at("/spec/source/inputHash"));
        artifact.putObject("images").putObject("web").put("uri", value);
        return report;
    }

    /** Starts a Run, such as "converge" or "verify?unit=web", and waits for its end. */
    public Reply run(String environment, String request) {
        return in(environment)
                .post(request + (request.contains("?") ? "&" : "?") + "wait=280")
                .ok();
    }

    /** The same, for a Run whose result must be the given one. If it is not, the failure shows the log. */
    public Reply run(String environment, String request, String result) {
        Reply run = run(environment, request);
        assertThat(run.at("/result")).as(() -> run.text() + "\n" + log(run)).isEqualTo(result);
        return run;
    }

    public String log(Reply run) {
        return in(run.at("/environment"))
                .get("runs/" + run.at("/id") + "/log")
                .ok()
                .text();
    }

    /** The Unit's entry in the environment's status. */
    public JsonNode status(String environment, String address) {
        return in(environment)
                .get("status")
                .ok()
                .json()
                .get("units")
                .valueStream()
                .filter(unit -> unit.get("address").stringValue().equals(address))
                .findFirst()
                .orElseThrow();
    }

    public String state(String environment, String address) {
        return status(environment, address).get("reconciliation").stringValue();
    }

    public String desired(String environment) {
        return git.head("gitopsctr/desired/" + environment);
    }

    public String show(String environment, String path) {
        return git.show(desired(environment), path);
    }

    public Set<String> paths(String environment) {
        return git.files(desired(environment)).keySet();
    }

    /** The faults of the environment's whole desired tree, checked from nothing. */
    public List<Fault> damage(String environment) {
        Project project = project();
        return GraphRules.checkAll(new Indexes(
                        new Catalog(project.catalog().kinds(), project.catalog().limits(), 1 << 24))
                .desired(project.latest().environment(environment).desired().tree()));
    }

    /** Makes a request that must be refused, and checks that it moved no ref. */
    public Reply refusal(int status, Supplier<Reply> request, String... words) {
        Map<String, String> before = managedRefs();
        Reply reply = request.get().refused(status, words);
        assertThat(managedRefs()).isEqualTo(before);
        return reply;
    }

    /** All but main, to which {@link #promote} commits its input. */
    private Map<String, String> managedRefs() {
        Map<String, String> refs = git.refs();
        refs.remove("refs/heads/main");
        return refs;
    }
}
