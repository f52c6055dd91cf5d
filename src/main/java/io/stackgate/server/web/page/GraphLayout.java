package io.stackgate.server.web.page;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A graph laid out in layers. Its lines are in percent of a layer's breadth, so that the browser can size the cards to
 * their text, and run the layers across or down.
 */
public record GraphLayout<T>(List<Layer<T>> layers) {
    /** The slots of one layer, and as SVG paths the lines that lead into it. */
    record Layer<T>(List<Slot<T>> slots, String across, String down) {}

    /**
     * @param node null where a line only passes through
     * @param from the places in the layer before from which lines lead here
     */
    record Slot<T>(@Nullable T node, List<Double> from) {}

    /** Each node must come after what it needs. A need that comes later closes a cycle, and is not drawn. */
    public static <T> GraphLayout<T> of(List<T> ordered, Function<T, ? extends Collection<T>> needs) {
        Map<T, Integer> depths = new HashMap<>();
        Map<T, Integer> lastNeeded = new HashMap<>();
        Map<T, List<T>> drawn = new HashMap<>();
        for (T node : ordered) {
            List<T> earlier = needs.apply(node).stream()
                    .distinct()
                    .filter(depths::containsKey)
                    .toList();
            int depth = earlier.stream()
                    .mapToInt(need -> depths.getOrDefault(need, 0) + 1)
                    .max()
                    .orElse(0);
            earlier.forEach(need -> lastNeeded.merge(need, depth, Math::max));
            depths.put(node, depth);
            drawn.put(node, earlier);
        }
        List<Layer<T>> layers = new ArrayList<>();
        Map<T, Double> places = Map.of();
        for (int depth = 0; depths.containsValue(depth); depth++) {
            Map<T, Slot<T>> slots = new LinkedHashMap<>();
            for (T node : ordered) {
                if (depths.getOrDefault(node, 0) == depth) {
                    slots.put(
                            node,
                            new Slot<>(
                                    node,
                                    drawn.getOrDefault(node, List.of()).stream()
                                            .map(places::get)
                                            .toList()));
                } else if (places.containsKey(node) && lastNeeded.getOrDefault(node, 0) > depth) {
                    slots.put(node, new Slot<>(null, List.of(places.get(node))));
                }
            }
            places = place(slots, layers);
        }
        return new GraphLayout<>(layers);
    }

    /** The same without the lines that others imply. A stack's planes would otherwise join nearly every two of its Units. */
    public static <T> GraphLayout<T> reduced(List<T> ordered, Function<T, ? extends Collection<T>> needs) {
        Map<T, Set<T>> before = new HashMap<>();
        Map<T, List<T>> direct = new HashMap<>();
        for (T node : ordered) {
            List<T> earlier =
                    needs.apply(node).stream().filter(before::containsKey).toList();
            Set<T> implied = new HashSet<>();
            earlier.forEach(need -> implied.addAll(before.getOrDefault(need, Set.of())));
            direct.put(
                    node,
                    earlier.stream().filter(need -> !implied.contains(need)).toList());
            implied.addAll(earlier);
            before.put(node, implied);
        }
        return of(ordered, node -> direct.getOrDefault(node, List.of()));
    }

    public <R> GraphLayout<R> map(Function<T, R> show) {
        return new GraphLayout<>(layers.stream()
                .map(layer -> new Layer<>(
                        layer.slots.stream()
                                .map(slot -> new Slot<R>(slot.node == null ? null : show.apply(slot.node), slot.from))
                                .toList(),
                        layer.across,
                        layer.down))
                .toList());
    }

    /** Adds a layer with each slot near those that lead to it, which keeps lines from crossing. */
    private static <T> Map<T, Double> place(Map<T, Slot<T>> slots, List<Layer<T>> layers) {
        List<Map.Entry<T, Slot<T>>> sorted = slots.entrySet().stream()
                .sorted(Comparator.comparingDouble(slot -> slot.getValue().from.stream()
                        .mapToDouble(from -> from)
                        .average()
                        .orElse(0)))
                .toList();
        Map<T, Double> places = new HashMap<>();
        StringBuilder across = new StringBuilder();
        StringBuilder down = new StringBuilder();
        for (Map.Entry<T, Slot<T>> slot : sorted) {
            double to = (places.size() + 0.5) * 100 / sorted.size();
            places.put(slot.getKey(), to);
            for (double from : slot.getValue().from) {
                across.append(String.format(Locale.ROOT, "M0 %1$.2fC45 %1$.2f 35 %2$.2f 85 %2$.2fH100", from, to));
                down.append(String.format(Locale.ROOT, "M%1$.2f 0C%1$.2f 55 %2$.2f 20 %2$.2f 75V100", from, to));
            }
        }
        layers.add(new Layer<>(sorted.stream().map(Map.Entry::getValue).toList(), across.toString(), down.toString()));
        return places;
    }
}
