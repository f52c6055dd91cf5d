package io.stackgate.project.settings;

import io.stackgate.model.state.RequestLimits;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The limits that depend on the heap. Their defaults fit 768 MiB.
 *
 * @param admission what the large requests that are under way may take together
 * @param documentCache how much text of stored documents is kept parsed
 */
@ConfigurationProperties("stackgate.limits")
public record LimitSettings(
        @DefaultValue("45000") int resources,
        @DefaultValue("48MB") DataSize specs,
        @DefaultValue("160MB") DataSize documents,
        @DefaultValue("96MB") DataSize payloads,
        @DefaultValue("336MB") DataSize admission,
        @DefaultValue("128MB") DataSize documentCache) {

    public LimitSettings {
        if (resources < 1
                || Stream.of(specs, documents, payloads, admission, documentCache)
                        .anyMatch(size -> size.toMegabytes() < 1)) {
            throw new BadSetting(
                    "stackgate.limits",
                    "Give resources as a number above zero, and each size as at least 1MB, with its unit.");
        }
    }

    public RequestLimits ofARequest() {
        return new RequestLimits(resources, specs.toBytes(), documents.toBytes(), payloads.toBytes());
    }
}
