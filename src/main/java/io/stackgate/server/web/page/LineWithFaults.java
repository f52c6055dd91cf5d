package io.stackgate.server.web.page;

import io.stackgate.base.problem.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** A line of pasted text, with what is wrong in it. */
public record LineWithFaults(int number, String text, List<String> messages, boolean afterGap) {
    private static final int CONTEXT = 3;

    /** The lines that have a fault, and a few around each. */
    public static List<LineWithFaults> around(List<Fault> faults, String file, String text) {
        List<String> lines = text.lines().toList();
        NavigableMap<Integer, List<String>> messages = new TreeMap<>();
        for (Fault fault : faults) {
            if (file.equals(fault.file()) && fault.line() != null) {
                // What is left open is noticed only past the last line.
                messages.computeIfAbsent(Math.min(fault.line(), lines.size()), unused -> new ArrayList<>())
                        .add(fault.message());
            }
        }
        List<LineWithFaults> marked = new ArrayList<>();
        for (int number = 1; number <= lines.size(); number++) {
            if (!messages.subMap(number - CONTEXT, true, number + CONTEXT, true).isEmpty()) {
                boolean gap = !marked.isEmpty() && marked.get(marked.size() - 1).number != number - 1;
                marked.add(new LineWithFaults(
                        number, lines.get(number - 1), messages.getOrDefault(number, List.of()), gap));
            }
        }
        return marked;
    }
}
