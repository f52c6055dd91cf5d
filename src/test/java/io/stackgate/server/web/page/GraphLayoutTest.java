package io.stackgate.server.web.page;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.model.resource.Dependencies;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class GraphLayoutTest {
    private static GraphLayout<String> flow(Map<String, List<String>> needs) {
        Function<String, List<String>> of = needs::get;
        return GraphLayout.of(Dependencies.afterNeeds(new TreeSet<>(needs.keySet()), of), of);
    }

    private static List<List<String>> names(GraphLayout<String> flow) {
        return flow.layers().stream()
                .map(layer -> layer.slots().stream()
                        .map(slot -> requireNonNullElse(slot.node(), "|"))
                        .toList())
                .toList();
    }

    @Test
    void aLineThatOthersImplyIsLeftOutOfAReducedFlow() {
        Map<String, List<String>> needs =
                Map.of("a", List.of(), "b", List.of("a"), "c", List.of("a", "b"), "d", List.of("a", "c"));

        assertThat(GraphLayout.reduced(List.of("a", "b", "c", "d"), needs::get).layers())
                .extracting(layer -> layer.slots().stream()
                        .map(slot -> slot.node() + slot.from())
                        .toList())
                .containsExactly(List.of("a[]"), List.of("b[50.0]"), List.of("c[50.0]"), List.of("d[50.0]"));
    }

    @Test
    void aLineThatSkipsALayerGetsALaneOfItsOwn() {
        GraphLayout<String> flow =
                flow(Map.of("dev", List.of(), "staging", List.of("dev"), "prod", List.of("dev", "staging")));
        assertThat(names(flow)).containsExactly(List.of("dev"), List.of("|", "staging"), List.of("prod"));
        assertThat(flow.layers().get(2).slots().get(0).from()).containsExactly(25.0, 75.0);
    }

    @Test
    void nodesFollowThoseThatLeadToThem() {
        assertThat(names(flow(Map.of("a", List.of(), "b", List.of(), "x", List.of("b"), "y", List.of("a")))))
                .containsExactly(List.of("a", "b"), List.of("y", "x"));
    }

    @Test
    void aCycleLosesALineButNoNode() {
        assertThat(names(flow(Map.of("blue", List.of("green", "blue"), "green", List.of("blue")))))
                .containsExactly(List.of("green"), List.of("blue"));
    }
}
