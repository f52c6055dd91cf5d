package io.stackgate.soak;

import static io.stackgate.testing.Documents.core;
import static io.stackgate.testing.Documents.template;
import static io.stackgate.testing.Documents.terraformSpec;
import static io.stackgate.testing.Documents.unitTemplate;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.outside.git.remote.Credentials;
import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.Documents;
import io.stackgate.testing.PackagedService;
import io.stackgate.testing.Programs;
import io.stackgate.testing.Reply;
import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import io.stackgate.workflow.write.proof.Trailers;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Makes writes to one project, remembers those that were acknowledged, and holds a repository to them. Each write gives
 * its Stacks a serial number higher than any before, so a Stack with a lower one has lost an update.
 */
final class Writes {
    /** Enough for a write to be stored as a pack, so that maintenance soon has packs to merge. */
    static final int WIDE = 12;

    private static final int NAMES = 8;
    private static final Pattern SERIAL = Pattern.compile("serial-(\\d+)");
    private static final String TEMPLATE = template(
            "counter",
            "[{name: serial, type: string}]",
            "db: " + unitTemplate("Terraform", terraformSpec("{serial: {fromParameter: {name: serial}}}")));

    private record Write(String environment, List<String> stacks, long serial) {}

    private record Proposal(Reply reply, Write write) {}

    private final String project;
    private final AtomicLong serials = new AtomicLong();
    private final Map<String, Write> committed = new ConcurrentHashMap<>();
    private final Map<String, Proposal> open = new ConcurrentHashMap<>();
    private final Set<String> landed = ConcurrentHashMap.newKeySet();

    /** Mirrors in the test's own process, with which the whole graph is checked. */
    private final Map<Path, TestProject> readers = new HashMap<>();

    Writes(String project) {
        this.project = project;
    }

    /** The project's routes on one instance. */
    Client on(PackagedService service) {
        return service.as("author").below("/api/v1/projects/" + project + "/");
    }

    /** Gives a repository the sources. The address may be a path. */
    static void pushSources(String address) {
        BareRepository sources = BareRepository.create();
        sources.commit("main", Documents.project());
        sources.commit("main", Map.of("chart/Chart.yaml", "apiVersion: v2\nname: web\nversion: 1.0.0\n"));
        Programs.git(sources.path(), "push", address, "main").succeeded();
    }

    /** Creates the project as a hosted one, with the sources. */
    void host(PackagedService service) {
        Client admin = service.as("admin");
        admin.put("/api/v1/projects/" + project, "").is(201);
        pushSources(admin.gitUrl(project));
    }

    void applyTemplates(PackagedService service) {
        on(service).post("environments/dev/apply?sourceRevision=main", TEMPLATE).committed();
        Reply proposal = on(service)
                .post("environments/prod/apply?sourceRevision=main", TEMPLATE)
                .proposed();
        landed.add(approve(service, "first", proposal).ok().at("/id"));
    }

    /** Changes some of the writer's own Stacks, in dev at once, and in prod by a Change. */
    Reply apply(PackagedService service, String environment, String writer, int stacks) {
        long serial = serials.incrementAndGet();
        Write write = new Write(
                environment,
                IntStream.range(0, stacks)
                        .mapToObj(i -> writer + "-" + (serial + i) % Math.max(NAMES, stacks))
                        .toList(),
                serial);
        Reply reply = on(service)
                .post(
                        "environments/" + environment + "/apply",
                        write.stacks.stream()
                                .map(name -> core(
                                        "Stack",
                                        name,
                                        "{template: counter, parameters: {serial: serial-" + serial + "}}"))
                                .collect(joining("---\n")));
        if (reply.status() == 200) {
            assertThat(committed.put(reply.committed().revision(), write))
                    .as("another write with this commit")
                    .isNull();
        } else if (reply.status() == 202) {
            assertThat(landed).doesNotContain(reply.at("/change"));
            assertThat(open.put(reply.at("/change"), new Proposal(reply, write)))
                    .as("another Change with this id")
                    .isNull();
        }
        return reply;
    }

    Reply approve(PackagedService service, String reviewer, Reply proposal) {
        String id = proposal.at("/change");
        Reply reply = on(service).as(reviewer).post("changes/" + id + "/approve?revision=" + proposal.revision());
        if (reply.status() == 200) {
            assertThat(reply.at("/state")).as(reply.text()).isEqualTo("landed");
            landed.add(id);
            Optional.ofNullable(open.remove(id))
                    .ifPresent(done -> committed.put(reply.at("/landedRevision"), done.write));
        }
        return reply;
    }

    /** Every proposal that was acknowledged is still there, and lands. */
    void approveOpen(PackagedService service) {
        List.copyOf(open.values())
                .forEach(proposal -> approve(service, "first", proposal.reply).ok());
    }

    /** Reads the newest Stack of a write back by its revision. */
    void readBack(PackagedService service, Reply applied) {
        Write write = committed.get(applied.revision());
        assertThat(serialIn(on(service)
                        .get("environments/dev/stacks/" + write.stacks.get(0) + "?desiredRevision="
                                + applied.revision())
                        .ok()
                        .text()))
                .isEqualTo(write.serial);
    }

    int count() {
        return committed.size();
    }

    int landings() {
        return landed.size();
    }

    /** Nothing may be writing to the repository. */
    void audit(BareRepository git) {
        fsck(git.path());
        TestProject reader = readers.computeIfAbsent(
                git.path(),
                path -> Service.shared().mirrored(git, Service.mirrorOf(path.toString(), Credentials.NONE)));
        for (String environment : List.of("dev", "prod")) {
            String head = reader.desired(environment);
            Set<String> history = Set.copyOf(lines(git, "rev-list", head));
            Map<String, Long> newest = new TreeMap<>();
            committed.forEach((revision, write) -> {
                if (write.environment.equals(environment)) {
                    assertThat(history.contains(revision))
                            .as("%s of %s is in the history", write, project)
                            .isTrue();
                    write.stacks.forEach(stack -> newest.merge(stack, write.serial, Math::max));
                }
            });
            newest.forEach((stack, serial) -> assertThat(serialIn(git.show(head, "stacks/" + stack + ".yaml")))
                    .as("%s in %s/%s", stack, project, environment)
                    .isGreaterThanOrEqualTo(serial));
            assertThat(reader.damage(environment)).isEmpty();
        }
        assertThat(lines(
                        git,
                        "log",
                        "--format=%(trailers:key=" + Trailers.CHANGE + ",valueonly)",
                        reader.desired("prod")))
                .as("the Changes that have landed in " + project)
                .doesNotHaveDuplicates()
                .containsAll(landed);
    }

    static void fsck(Path repository) {
        assertThat(Programs.git(repository, "fsck", "--strict", "--no-dangling")
                        .succeeded()
                        .output())
                .isEmpty();
    }

    @Override
    public String toString() {
        return project + ": " + committed.size() + " acknowledged commits, " + landed.size() + " Changes landed";
    }

    private static List<String> lines(BareRepository git, String... arguments) {
        return Programs.git(git.path(), arguments)
                .succeeded()
                .output()
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    private static long serialIn(String stack) {
        Matcher serial = SERIAL.matcher(stack);
        assertThat(serial.find()).as(stack).isTrue();
        return Long.parseLong(serial.group(1));
    }
}
