package io.stackgate.kinds.kubernetes.delivery;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.document.Digest;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Faults;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.model.diff.SecretMask;
import io.stackgate.model.manifest.Hook;
import io.stackgate.outside.process.Program;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs test Jobs and Pods one after the other, with the objects that they need. It touches nothing that it has not made, and leaves nothing. */
public final class ClusterTests {
    private static final String CHECK = "stackgate.io/check";
    private static final String ATTEMPT = "stackgate.io/attempt";
    private static final Duration POLL = Duration.ofSeconds(1);
    private static final int LONGEST_NAME = 50;

    public record Result(boolean passed, String summary, String log) {}

    private final EffectContext effect;
    private final Kubectl kubectl;
    private final String owner;
    private final String attempt = UUID.randomUUID().toString();
    private final List<ApiObject> made = new ArrayList<>();
    private final StringBuilder log = new StringBuilder();

    public ClusterTests(EffectContext effect, String context, String check) {
        this.effect = effect;
        kubectl = new Kubectl(effect, context);
        owner = Digest.of(String.join(
                        "/",
                        effect.project(),
                        effect.environment(),
                        effect.unit().address().value(),
                        check))
                .hex()
                .substring(0, 32);
    }

    /** {@code namespace} is for the objects that name none. */
    public Result run(List<JsonNode> objects, Optional<String> namespace, Duration timeout) {
        List<ApiObject> all = objects.stream()
                .map(object -> prepared(new ApiObject((ObjectNode) object), namespace))
                .sorted(Comparator.comparing(ApiObject::runsToAnEnd)
                        .thenComparing(object -> object.hook().map(Hook::weight).orElse(0)))
                .toList();
        List<ApiObject> tests = all.stream().filter(ApiObject::runsToAnEnd).toList();
        if (tests.isEmpty()) {
            throw Problem.invalid(
                    "There is no Job or Pod to run, so nothing would be tested. Add one, or remove the check.");
        }
        SecretMask.valuesOf(PayloadObjects.secrets(effect).stream()).forEach(effect::hide);
        Instant deadline = effect.now().plus(timeout);
        try {
            removeLeftovers(all);
            for (ApiObject object : all) {
                ApiObject created = kubectl.objects(
                                kubectl.on(List.of(object), "create", "--output=json"),
                                "create " + object,
                                "Correct the manifest, or what the cluster lacks.")
                        .get(0);
                made.add(created.withoutFields());
                Optional<String> failure = object.runsToAnEnd() ? await(created, deadline) : Optional.empty();
                if (failure.isPresent()) {
                    return new Result(false, created + failure.get(), log.toString());
                }
            }
            return new Result(
                    true,
                    Wording.list(made.stream().filter(ApiObject::runsToAnEnd).toList()) + " completed.",
                    log.toString());
        } finally {
            removeOwn();
        }
    }

    /** A test gets a name of its own, so that two Apps can share one manifest. */
    private ApiObject prepared(ApiObject object, Optional<String> namespace) {
        String given = object.text("/metadata/namespace");
        ApiObject copy = object.in(given.isEmpty() ? namespace.orElseGet(kubectl::namespace) : given);
        ObjectNode metadata = copy.json().withObjectProperty("metadata");
        metadata.set(
                "labels",
                Nodes.merged(
                        metadata.get("labels") instanceof ObjectNode own ? own : Nodes.object(),
                        Nodes.object().put(CHECK, owner).put(ATTEMPT, attempt)));
        if (object.runsToAnEnd() && object.hasName()) {
            String name = object.identity().name();
            metadata.put(
                            "generateName",
                            name.substring(0, Math.min(name.length(), LONGEST_NAME))
                                    .replaceFirst("[.-]*$", "-"))
                    .remove("name");
        }
        if (Jobs.expires(copy)) {
            copy.json().withObjectProperty("spec").remove(Jobs.TIME_TO_LIVE);
        }
        return copy;
    }

    /** What an attempt has left that a crash has cut off. */
    private void removeLeftovers(List<ApiObject> all) {
        all.stream()
                .filter(ApiObject::runsToAnEnd)
                .map(test -> List.of(
                        test.isJob() ? "jobs.batch" : "pods",
                        "--namespace=" + test.identity().namespace()))
                .distinct()
                .forEach(place -> kubectl.require(
                        kubectl.command("delete", "--wait=false", "--selector=" + CHECK + "=" + owner)
                                .with(place),
                        "remove earlier tests",
                        kubectl.checkAccess()));
        kubectl.delete(labelled(
                all.stream()
                        .filter(ApiObject::hasName)
                        .map(ApiObject::withoutFields)
                        .toList(),
                CHECK,
                owner));
    }

    /** Also when the check is cut off. What cannot be removed now is removed by the next attempt. */
    private void removeOwn() {
        boolean interrupted = Thread.interrupted();
        new Faults().check(() -> kubectl.delete(labelled(made, ATTEMPT, attempt), "--wait=false"));
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private List<ApiObject> labelled(List<ApiObject> objects, String label, String value) {
        return kubectl.live(objects).stream()
                .filter(live -> Nodes.text(live.json().at("/metadata/labels").path(label))
                        .equals(value))
                .toList();
    }

    /** Why it failed, if it did. */
    private Optional<String> await(ApiObject test, Instant deadline) {
        while (true) {
            ApiObject live = kubectl.live(List.of(test.withoutFields())).stream()
                    .findFirst()
                    .orElseThrow(() -> new Problem(
                            ErrorCode.PROGRAM_FAILED,
                            test + " was deleted before it had finished. Run the check again."));
            if (live.hasSucceeded() || live.hasFailed() || effect.now().isAfter(deadline)) {
                keepLog(live);
                return live.hasSucceeded()
                        ? Optional.empty()
                        : Optional.of((live.hasFailed() ? " failed." : " did not finish in time.")
                                + PodTrouble.of(effect, kubectl, live));
            }
            effect.pause(POLL);
        }
    }

    /** Masks the values of the Secrets that a test uses, whoever made them. False if they cannot be read. */
    private boolean hideSecretsOf(ApiObject test) {
        JsonNode spec = test.json().path("spec");
        List<ApiObject> used = Stream.of("secretKeyRef", "secretRef", "secret")
                .flatMap(field -> spec.findValues(field).stream())
                .map(reference -> Nodes.text(reference.path(reference.has("secretName") ? "secretName" : "name")))
                .filter(name -> !name.isEmpty())
                .distinct()
                .map(name -> new ApiObject(Nodes.object()
                        .put("apiVersion", "v1")
                        .put("kind", "Secret")
                        .set(
                                "metadata",
                                Nodes.object()
                                        .put("name", name)
                                        .put("namespace", test.identity().namespace()))))
                .toList();
        try {
            kubectl.live(used).stream()
                    .flatMap(secret -> SecretMask.valuesOf(secret.json()))
                    .forEach(effect::hide);
            return true;
        } catch (Problem unreadable) {
            if (unreadable.code() != ErrorCode.PROGRAM_FAILED) {
                throw unreadable;
            }
            return false;
        }
    }

    private void keepLog(ApiObject test) {
        log.append("--- ").append(test).append('\n');
        if (!hideSecretsOf(test)) {
            log.append(
                    "Its log is not kept, because the Secrets that it uses could not be read to mask them. Let the context get them.\n");
            return;
        }
        String name = test.identity().name();
        Program.Result printed = effect.run(kubectl.command(
                        "logs",
                        "--namespace=" + test.identity().namespace(),
                        "--all-containers",
                        "--tail=500",
                        "--limit-bytes=262144",
                        test.isJob() ? "--selector=job-name=" + name : "pod/" + name)
                .quietly());
        log.append(
                        printed.exitCode() == 0
                                ? printed.text().lines().map(effect::excerpt).collect(joining("\n"))
                                : "Its log could not be read: " + Kubectl.complaint(effect, printed))
                .append('\n');
    }
}
