package io.stackgate.benchmark;

import io.stackgate.testing.Client;
import io.stackgate.testing.Reply;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.Supplier;

/** A page of each of some lists, with a write before each round. */
final class Lists {
    private static final int WARM_UP = 400;
    private static final int RUNS = 100;

    private Lists() {}

    static void read(Client project, String lateStack, String among) {
        String dev = "environments/dev/";
        String late =
                project.get(dev + "stacks?limit=9800").ok().header("Link").replaceAll(".*[?&](after=[^&>]*).*", "$1");
        Map<String, Supplier<Reply>> lists = new LinkedHashMap<>();
        for (String path :
                List.of("stacks", "units", "stacktemplates", "all", "status", "history", "units?search=" + lateStack)) {
            lists.put(path.replace("=" + lateStack, ""), () -> project.get(dev + path));
        }
        lists.put("stacks, a late page", () -> project.get(dev + "stacks?" + late));
        lists.put("status, by a state that none has", () -> project.get(dev + "status?state=WAIT"));
        lists.put("units as a table", () -> project.with("Accept", "text/plain").get(dev + "units"));
        lists.put("units of all environments", () -> project.get("environments/-/units"));
        lists.put("environments", () -> project.get("environments"));
        Client site = Pages.site(project);
        String root = Pages.rootOf(project);
        lists.put("the Stacks page", () -> site.get(root + "/environments/dev"));
        lists.put("the Stacks page, by state", () -> site.get(root + "/environments/dev?state=MATERIALIZED"));
        lists.put("the Units page", () -> site.get(root + "/environments/dev/units"));
        lists.put("the matrix page", () -> site.get(root));

        int index = Integer.parseInt(lateStack.substring(1));
        time(
                lists,
                among,
                i -> project.post(dev + "apply", Workload.change(index, 1, i)).committed());
    }

    static void time(Map<String, Supplier<Reply>> lists, String among, IntConsumer write) {
        Map<String, Timings> timings = new LinkedHashMap<>();
        for (int i = 0; i < WARM_UP + RUNS; i++) {
            write.accept(i);
            lists.forEach((name, request) -> timings.computeIfAbsent(
                            name, unused -> new Timings("list at " + among + ": " + name))
                    .time(request)
                    .ok());
        }
        timings.values().forEach(list -> list.report(WARM_UP));
    }
}
