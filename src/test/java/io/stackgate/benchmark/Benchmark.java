package io.stackgate.benchmark;

import io.stackgate.testing.BareRepository;
import io.stackgate.testing.Client;
import io.stackgate.testing.PackagedService;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Drives the packaged service over HTTP on loopback, against a mirrored project whose remote is a local repository.
 * Run it with {@code mvn -Pbenchmark verify}, and one part of it with {@code -Donly=<name>}.
 */
public final class Benchmark {
    static final int STACKS = 1000;
    private static final String RECONCILE = "reconcile";
    private static final String COMPOSITIONS = "compositions";

    private Benchmark() {}

    public static void main(String[] only) throws IOException {
        Map<String, Consumer<Client>> parts = new LinkedHashMap<>();
        parts.put("apply", Writes::apply);
        parts.put("promote", Writes::promoteAndLand);
        parts.put("pages", Pages::open);
        parts.put(COMPOSITIONS, Compositions::judge);
        parts.put(RECONCILE, Reconciling::converge);
        parts.put("fleets", FleetWork::upAndStatus);
        parts.keySet().removeIf(name -> only.length > 0 && !List.of(only).contains(name));
        List<String> settings =
                new ArrayList<>(parts.containsKey(RECONCILE) ? Reconciling.settings(RECONCILE) : List.of());
        for (String part : parts.keySet()) {
            BareRepository remote = BareRepository.create();
            remote.commit("main", part.equals(RECONCILE) ? Reconciling.files(STACKS) : Workload.files(STACKS));
            remote.commit("main", Map.of(Pages.CRD, Pages.largeCrd()));
            remote.commit("main", FleetWork.files());
            if (part.equals(COMPOSITIONS)) {
                remote.commit("main", Compositions.files());
            }
            settings.add("--stackgate.projects." + part + ".remote=" + remote.path());
        }
        try (PackagedService service = PackagedService.fromJar(settings)) {
            System.out.printf(
                    "%d cores, Java %s, %d Stacks%n",
                    Runtime.getRuntime().availableProcessors(), Runtime.version(), STACKS);
            parts.forEach((name, part) -> part.accept(service.as("author").below("/api/v1/projects/" + name + "/")));
        }
    }
}
