package io.stackgate.benchmark;

import io.stackgate.testing.Documents;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A project of many small Stacks. Each has two releases, blue and green, so that an apply can always change it. */
final class Workload {
    static final String TEMPLATE = "deployment/stack-templates/service.yaml";

    private Workload() {}

    static String name(int index) {
        return "s%05d".formatted(index);
    }

    static String stack(int index, String release) {
        return Documents.stack(name(index), "services/" + name(index) + "/" + release);
    }

    /** The file that moves one Stack to green. */
    static String greenFile(int index) {
        return "next/" + name(index) + ".yaml";
    }

    /** The options that name the template and every Stack. */
    static String everything() {
        return "file=" + TEMPLATE + "&file=deployment/stacks";
    }

    /** The next of an endless series of changes to some Stacks: each goes green in turn, and then each blue. */
    static String change(int first, int stacks, int step) {
        return stack(first + step % stacks, step / stacks % 2 == 0 ? "green" : "blue");
    }

    static Map<String, String> files(int stacks) {
        return files(0, stacks);
    }

    static Map<String, String> files(int first, int stacks) {
        Map<String, String> files = new HashMap<>(Documents.project());
        files.put(TEMPLATE, Documents.SERVICE);
        for (int i = first; i < first + stacks; i++) {
            String name = name(i);
            files.put("deployment/stacks/" + name + ".yaml", stack(i, "blue"));
            files.put(greenFile(i), stack(i, "green"));
            for (String release : List.of("blue", "green")) {
                String service =
                        "apiVersion: v1\nkind: Service\nmetadata: {name: %1$s}\nspec:\n  selector: {app: %1$s}\n  ports: [{port: 80}]\n"
                                .formatted(name);
                files.put(
                        "services/" + name + "/" + release + "/web.yaml",
                        Documents.deployment(name, release, 2) + "---\n" + service);
            }
        }
        return files;
    }
}
