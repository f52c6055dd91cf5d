package io.stackgate.model.composition;

import static java.util.stream.Collectors.joining;

import io.stackgate.base.binding.Nodes;
import java.util.Arrays;
import java.util.List;

/** A path of a binding: keys and list indexes joined by dots. Unlike in a JSON pointer, {@code ~1} stands for a dot. */
public record BindingPath(String escaped) {

    public List<String> segments() {
        return Arrays.stream(escaped.split("\\.", -1))
                .map(segment -> segment.replace("~1", "."))
                .toList();
    }

    public String unescaped() {
        return String.join(".", segments());
    }

    public String pointer() {
        return segments().stream().map(segment -> Nodes.pointer("", segment)).collect(joining());
    }
}
