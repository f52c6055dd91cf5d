package io.stackgate.server.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.stackgate.base.tree.Tree;
import io.stackgate.base.tree.TreeEdit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

/** The files of examples/shop, which the jar carries. */
final class ExampleFiles {
    private static final String FOLDER = "examples/shop/";

    /** What the release before the current one had in their place. */
    private static final Map<String, String> EARLIER = Map.of(
            "storefront:1.5",
            "storefront:1.4",
            "basket:1.1",
            "basket:1.0",
            "gateway:3.2",
            "gateway:3.1",
            "replicas: 6",
            "replicas: 2",
            "reports:2.1@sha256:7c1f0b6d",
            "reports:2.0@sha256:42e8a9c3",
            "1024x1024\n",
            "");

    private ExampleFiles() {}

    static Tree current(Tree empty) {
        return read(empty, Map.of());
    }

    static Tree earlier(Tree empty) {
        return read(empty, EARLIER);
    }

    private static Tree read(Tree empty, Map<String, String> replacements) {
        TreeEdit edit = empty.edit();
        try {
            for (Resource file : new PathMatchingResourcePatternResolver().getResources("classpath:" + FOLDER + "**")) {
                if (file.isReadable()) {
                    String url = file.getURL().toString();
                    String text = file.getContentAsString(UTF_8).replace("\r\n", "\n");
                    for (Map.Entry<String, String> replacement : replacements.entrySet()) {
                        text = text.replace(replacement.getKey(), replacement.getValue());
                    }
                    edit.put(url.substring(url.lastIndexOf(FOLDER) + FOLDER.length()), text.getBytes(UTF_8));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return edit.build();
    }
}
