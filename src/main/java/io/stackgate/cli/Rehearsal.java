package io.stackgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.document.YamlWriter;
import io.stackgate.base.tree.ObjectSource;
import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import io.stackgate.cli.setup.ValidateCommand;
import io.stackgate.cli.shell.Connection;
import io.stackgate.cli.shell.Shell;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Does what commands do, without a checkout or a service, so that the launcher can archive the classes that this loads. */
public final class Rehearsal {
    private static final Map<String, String> FILES = Map.of(
            "gitopsctr.yaml",
                    "{apiVersion: gitopsctr.io/v1, kind: Project, metadata: {name: a}, spec: {effectLease: null}}",
            "deployment/environments/a/environment.yaml",
                    "{apiVersion: gitopsctr.io/v1, kind: Environment, metadata: {name: a}, spec: {}}",
            "deployment/apps/a.yaml",
                    "{apiVersion: stackgate.io/v1, kind: App, metadata: {name: a}, spec: {kustomize: {path: a}, environments: {a: {}}}}",
            "a/kustomization.yaml", "resources: [a.yaml]\n",
            "a/a.yaml", "{apiVersion: v1, kind: Service, metadata: {name: a}}");

    private Rehearsal() {}

    public static void main(String[] unused) throws IOException {
        in(Shell.ofThisProcess());
    }

    static void in(Shell shell) throws IOException {
        Cli.run(shell, "--help");
        TreeEdit files = Tree.empty(ObjectSource.NONE).edit();
        FILES.forEach((path, text) -> files.put(path, text.getBytes(UTF_8)));
        JsonNode reply = new Connection.Reply("{\"a\": [1, true]}", Optional.empty()).json();
        shell.print(new ValidateCommand().validate(files.build()) + reply.toPrettyString() + YamlWriter.write(reply));
        // It sets TLS up, and connects to nothing.
        URI.create("https://localhost").toURL().openConnection();
    }
}
