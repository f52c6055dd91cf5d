package io.stackgate.base.document;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RoundTripProperties {

    @Property(seed = "1", tries = 500)
    void anyDocumentSurvivesWriteThenRead(@ForAll long seed, @ForAll Format format) {
        ObjectNode document = Trees.mapping(new Random(seed), 0);
        JsonNode read = new SourceFile("a" + format.extension(), format.write(document))
                .document(Limits.STORED)
                .tree();
        assertThat(read).isEqualTo(document);
        assertThat(Digest.of(read)).isEqualTo(Digest.of(document));
    }

    @Property(seed = "3", tries = 300)
    void theEstimateThatRefusesEarlyIsNeverAboveWhatIsWritten(@ForAll long seed, @ForAll Format format) {
        ObjectNode document = Trees.mapping(new Random(seed), 0);
        assertThat(WrittenSizeLimit.leastBytes(document, 0)).isLessThanOrEqualTo(format.write(document).length);
    }
}
