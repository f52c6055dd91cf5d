package io.stackgate.project.settings;

import io.stackgate.outside.transfer.ListedAddress;
import java.util.List;
import java.util.Set;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What the checks of one environment may reach. By default, nothing.
 *
 * @param kubeContexts where their Jobs may run. No reviewer sees those, so this is apart from the contexts for delivery
 */
public record CheckSettings(
        @DefaultValue List<ListedAddress> addresses,
        @DefaultValue Set<String> kubeContexts) {
    public static final CheckSettings NONE = new CheckSettings(List.of(), Set.of());
}
