package io.stackgate.testing;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Reports on the Pods of one namespace in a node's place, since no container can run here. An image tagged "broken" cannot
 * be pulled, or fails if it is to run to its end. Every other is ready, or succeeds.
 */
public final class Kubelet implements AutoCloseable {
    private static final String READY =
            "{\"status\": {\"phase\": \"Running\", \"conditions\": [{\"type\": \"Ready\", \"status\": \"True\"}]}}";
    private static final String SUCCEEDED = "{\"status\": {\"phase\": \"Succeeded\"}}";
    private static final String STOPPED =
            "{\"status\": {\"phase\": \"%s\", \"containerStatuses\": [{\"name\": \"main\", \"image\": \"x\", \"imageID\": \"\", \"ready\": false, \"restartCount\": 0, \"state\": %s}]}}";

    private final Cluster cluster;
    private final String namespace;
    private final Set<String> seen = new HashSet<>();
    private final List<String> started = new CopyOnWriteArrayList<>();
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();

    public Kubelet(Cluster cluster, String namespace) {
        this.cluster = cluster;
        this.namespace = namespace;
        Future<?> unused = thread.scheduleWithFixedDelay(this::report, 0, 300, TimeUnit.MILLISECONDS);
    }

    /** The image of each Pod so far, in order. */
    public List<String> started() {
        return started;
    }

    private void report() {
        for (JsonNode pod : JsonMapper.shared()
                .readTree(cluster.kubectl("get", "pods", "--namespace=" + namespace, "--output=json"))
                .path("items")) {
            if (seen.add(pod.at("/metadata/uid").stringValue())) {
                String image = pod.at("/spec/containers/0/image").stringValue();
                started.add(image);
                cluster.attempt(
                        "patch",
                        "pod",
                        pod.at("/metadata/name").stringValue(),
                        "--namespace=" + namespace,
                        "--subresource=status",
                        "--type=merge",
                        "--patch="
                                + status(
                                        pod.at("/spec/restartPolicy")
                                                .stringValue()
                                                .equals("Always"),
                                        image.endsWith(":broken")));
            }
        }
    }

    private static String status(boolean serves, boolean broken) {
        if (!broken) {
            return serves ? READY : SUCCEEDED;
        }
        return serves
                ? STOPPED.formatted(
                        "Pending", "{\"waiting\": {\"reason\": \"ImagePullBackOff\", \"message\": \"no such tag\"}}")
                : STOPPED.formatted("Failed", "{\"terminated\": {\"reason\": \"Error\", \"exitCode\": 3}}");
    }

    @Override
    public void close() {
        thread.shutdown();
    }
}
