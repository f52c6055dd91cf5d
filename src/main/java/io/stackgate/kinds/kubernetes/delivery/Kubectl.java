package io.stackgate.kinds.kubernetes.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.binding.Nodes;
import io.stackgate.base.problem.ErrorCode;
import io.stackgate.base.problem.Problem;
import io.stackgate.base.problem.Wording;
import io.stackgate.kinds.effect.Command;
import io.stackgate.kinds.effect.EffectContext;
import io.stackgate.outside.process.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * kubectl, bound to one context that the environment allows. Objects reach it only in files that are named here, so
 * nothing in a payload can become an option, a URL or a kubeconfig.
 */
final class Kubectl {

    /** Log lines and warnings, and the advice on a conflict, which is to force it. */
    private static final Pattern NOISE =
            Pattern.compile("(?m)^(?:[IWE]\\d{4} |Warning: ).*$|^Please review the fields above(?s:.*?)#conflicts$");

    private final EffectContext effect;
    private final String context;
    private final FieldManager manager;
    private final SingletonSupplier<String> namespace = SingletonSupplier.of(this::readNamespace);

    Kubectl(EffectContext effect, String context) {
        effect.reach().requireKubeContext(context);
        this.effect = effect;
        this.context = context;
        manager = FieldManager.of(effect.environment(), effect.unit().address());
    }

    FieldManager manager() {
        return manager;
    }

    String context() {
        return context;
    }

    Command command(String... arguments) {
        return Command.of("kubectl", "--context=" + context).with(arguments);
    }

    /** A command that sends these objects. */
    Command on(List<ApiObject> objects, String... arguments) {
        Command command = command(arguments).with(file(objects));
        return objects.stream().anyMatch(ApiObject::isSecret)
                ? command.screenedBy(SecretErrors.screen(objects.stream().map(ApiObject::json)))
                : command;
    }

    /** Runs a command that has to succeed. The action completes "kubectl could not". */
    String require(Command command, String action, String cure) {
        Program.Result result = effect.run(command);
        if (result.exitCode() != 0) {
            throw failure(result, action, cure);
        }
        return result.text();
    }

    /** The same for one that prints objects, which stay out of the log. */
    List<ApiObject> objects(Command command, String action, String cure) {
        return ApiObject.parse(require(command.quietly(), action, cure));
    }

    Problem failure(Program.Result result, String action, String cure) {
        return new Problem(
                ErrorCode.PROGRAM_FAILED,
                "kubectl could not %s in the context %s: %s. %s"
                        .formatted(action, Wording.quote(context), complaint(effect, result), cure));
    }

    /** What to do about a context that does not work. */
    String checkAccess() {
        return "Check the context, its cluster and its rights in the KUBECONFIG of "
                + effect.reach().settings() + ".variables.";
    }

    /** The cause of a failure, without its full stop. */
    static String complaint(EffectContext effect, Program.Result result) {
        return effect.excerpt(NOISE.matcher(result.errors()).replaceAll("")).replaceFirst("\\.$", "");
    }

    /** The namespace for objects that name none. */
    String namespace() {
        return namespace.obtain();
    }

    private String readNamespace() {
        Command view = command("config", "view", "--minify", "--output=jsonpath={.contexts[0].context.namespace}");
        String named = require(view.quietly(), "read its settings", checkAccess());
        return named.isEmpty() ? "default" : named;
    }

    /** Those of the objects that exist, as the cluster holds them. */
    List<ApiObject> live(List<ApiObject> objects) {
        if (objects.isEmpty()) {
            return List.of();
        }
        Command get = command("get", "--ignore-not-found", "--show-managed-fields", "--output=json", file(objects));
        return objects(get, "read " + Wording.list(objects), checkAccess());
    }

    /** A command that prints the object of this name, if there is one. */
    Command get(String in, String... name) {
        return command("get", "--namespace=" + in, "--ignore-not-found", "--output=json", "--")
                .with(name);
    }

    /** A command that applies these objects as the Unit's, and prints the name of each that gets through. */
    Command apply(List<ApiObject> objects) {
        Command apply = on(objects, "apply", "--server-side", manager.option(), "--output=name");
        return effect.takesOver() ? apply.with("--force-conflicts") : apply;
    }

    /** Deletes objects and, unless an option says otherwise, waits until they are gone. A Job's Pods follow it. */
    void delete(List<ApiObject> objects, String... options) {
        if (!objects.isEmpty()) {
            List<ApiObject> bare =
                    objects.stream().map(ApiObject::withoutFields).toList();
            require(
                    on(bare, "delete", "--ignore-not-found").with(options),
                    "delete " + Wording.list(objects),
                    checkAccess());
        }
    }

    void patch(ApiObject object, String type, JsonNode patch, String action) {
        String file = "--patch-file=" + write(patch.toString().getBytes(UTF_8), ".json");
        require(on(List.of(object.withoutFields()), "patch", "--type=" + type, file), action, checkAccess());
    }

    /** The option that hands kubectl these objects. */
    String file(List<ApiObject> objects) {
        ObjectNode list = Nodes.object().put("apiVersion", "v1").put("kind", "List");
        list.putArray("items").addAll(objects.stream().map(ApiObject::json).toList());
        return file(list.toString().getBytes(UTF_8), ".json");
    }

    String file(byte[] content, String extension) {
        return "--filename=" + write(content, extension);
    }

    private Path write(byte[] content, String extension) {
        return effect.workspace().write(UUID.randomUUID() + extension, content).getFileName();
    }
}
