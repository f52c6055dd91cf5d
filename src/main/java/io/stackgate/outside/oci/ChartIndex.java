package io.stackgate.outside.oci;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.dataformat.yaml.YAMLFactory;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** Searches a chart repository's index.yaml as a stream, since a public one would fill the heap as a tree. */
final class ChartIndex {
    static final int LARGEST = 128 << 20;

    private static final YAMLMapper YAML = YAMLMapper.builder(YAMLFactory.builder()
                    .loadSettings(
                            LoadSettings.builder().setCodePointLimit(LARGEST).build())
                    .build())
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** One version of a chart. Its digest is in hex, and some repositories give none. */
    record Release(
            @Nullable String version,
            @Nullable String digest,
            @Nullable List<@Nullable String> urls) {
        Optional<String> url() {
            return Optional.ofNullable(urls == null || urls.isEmpty() ? null : urls.get(0));
        }
    }

    private ChartIndex() {}

    /** @throws JacksonException if the file is not an index */
    static Optional<Release> find(Path index, ChartArchive wanted) {
        try (JsonParser parser = YAML.createParser(index)) {
            if (parser.nextToken() == JsonToken.START_OBJECT
                    && enter(parser, "entries", JsonToken.START_OBJECT)
                    && enter(parser, wanted.name(), JsonToken.START_ARRAY)) {
                while (parser.nextToken() == JsonToken.START_OBJECT) {
                    Release release = YAML.readValue(parser, Release.class);
                    if (release.version != null && wanted.is(new ChartArchive(wanted.name(), release.version))) {
                        return Optional.of(release);
                    }
                }
            }
            return Optional.empty();
        }
    }

    private static boolean enter(JsonParser parser, String key, JsonToken start) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken value = parser.nextToken();
            if (name.equals(key)) {
                return value == start;
            }
            parser.skipChildren();
        }
        return false;
    }
}
