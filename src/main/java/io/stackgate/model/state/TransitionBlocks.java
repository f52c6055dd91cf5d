package io.stackgate.model.state;

import io.stackgate.base.binding.Between;
import io.stackgate.model.resource.Address;
import java.util.Map;

/** The Units that wait for a reference, each with the reason. The file exists only while one does. */
record TransitionBlocks(@Between(min = 1, max = 1) int schema, Map<Address, String> blocks) {
    static final String PATH = ".gitopsctr/transition-blocks.json";
}
