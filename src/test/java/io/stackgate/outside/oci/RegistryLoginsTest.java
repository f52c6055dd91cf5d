package io.stackgate.outside.oci;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.stackgate.testing.LocalAws;
import io.stackgate.testing.LocalRegistry;
import io.stackgate.testing.RegistryFront;
import io.stackgate.testing.Scratch;
import io.stackgate.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegistryLoginsTest {
    @ParameterizedTest
    @ValueSource(ints = {200, 303, 400, 405, 406})
    void aRegistryWithoutTheReferrersApiKeepsRecordsUnderATagWhateverItAnswers(int status) {
        try (RegistryFront front = new RegistryFront()) {
            front.lackReferrers(status);
            OciRepository repository = front.registry().open(front.registry().newRepository());
            OciManifest subject = repository.manifest(push(repository).digest());
            new ReferrerRecords(repository).attach(subject, "record.json", "{}".getBytes(UTF_8));

            assertThat(new ReferrerRecords(repository).of(subject.digest(), null))
                    .hasSize(1);
        }
    }

    @Test
    void aPasswordFileIsReadAgain() throws IOException {
        LocalRegistry guarded = LocalRegistry.guarded();
        Path file = Scratch.file("password", "an-expired-one");
        OciRepository repository = OciRepository.of(
                List.of(new Registry("http://" + guarded.host(), LocalRegistry.USER, null, file, null, null)),
                guarded.newRepository());
        assertThatThrownBy(() -> push(repository)).hasMessageContaining("401");

        Files.writeString(file, LocalRegistry.PASSWORD + "\n");
        assertThat(repository.manifest(push(repository).digest()).layers()).hasSize(1);
    }

    @Test
    void ecrIssuesTheLoginThatAChartIsFetchedWith() {
        try (Site charts = new Site()) {
            Registry ecr = new Registry(charts.url(), null, null, null, LocalAws.variables(), null);
            ChartCache cache = new ChartCache(Scratch.folder("charts"), List.of(ecr));

            assertThatThrownBy(() -> cache.archive(charts.url(), "web", "1.0.0"))
                    .hasMessageContaining("404");
            assertThat(new String(
                            Base64.getDecoder().decode(charts.requests().get(0).replace("/index.yaml Basic ", "")),
                            UTF_8))
                    .startsWith("AWS:");
        }
    }

    private static PinnedReference push(OciRepository repository) {
        return repository.push(
                "layer",
                "application/vnd.example.image",
                Scratch.file("layer", "content"),
                "application/octet-stream",
                Map.of());
    }
}
