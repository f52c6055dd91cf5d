package io.stackgate.kinds.kubernetes.delivery;

import static org.assertj.core.api.Assertions.assertThat;

import io.stackgate.testing.Documents;
import io.stackgate.testing.TestProject;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Releases that fail half way, and what is in the cluster whenever a Unit is clean. */
class CleanMeansRunningTest {
    private static final String REFUSED = Documents.configMap("refused") + "data: {'no good': x}\n";

    private final Deployed dev = Deployed.create();
    private final TestProject shop = dev.project();

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void aCleanUnitHasNotDriftedAndHasLeftNothingBehind(long seed) {
        Random random = new Random(seed);
        List<String> good = new ArrayList<>();
        int checked = 0;
        for (int step = 0; step < 16; step++) {
            List<String> earlier = good.stream()
                    .filter(revision -> !revision.equals(shop.desired("dev")))
                    .toList();
            if (!earlier.isEmpty() && random.nextInt(5) < 2) {
                shop.in("dev")
                        .post("rollback?reason=failed&to=" + earlier.get(random.nextInt(earlier.size())))
                        .ok();
            } else {
                boolean fails = step > 0 && random.nextInt(3) > 0;
                dev.desire(
                        "web",
                        dev.direct("prune: true"),
                        Deployed.settings("app", "v" + step),
                        Deployed.settings("extra" + random.nextInt(4), "x"),
                        fails ? REFUSED : "");
            }
            checked += checkIfClean();
            if (step == 0 || random.nextInt(4) > 0) {
                if (shop.run("dev", "converge").at("/result").equals("clean")) {
                    good.add(shop.desired("dev"));
                }
                checked += checkIfClean();
            }
        }
        assertThat(checked).isGreaterThan(3);
    }

    @Test
    void theStatusSaysThatARollbackHasToBeDeliveredAndThenOnlyWhatIsKnown() {
        dev.desire("web", dev.direct(""), Deployed.settings("app", "good")).converge();
        String good = shop.desired("dev");
        dev.desire("web", dev.direct(""), Deployed.settings("app", "bad"), REFUSED)
                .reason("converge", "failed");

        dev.rollBackTo(good);
        assertThat(shop.status("dev", "web").path("reason").stringValue()).contains("delivered again");
        shop.refusal(409, () -> shop.promote("dev", "prod", "", Documents.plain("web", "web")), "not ready");

        dev.converge();
        assertThat(dev.field("configmap/app", ".data.value")).isEqualTo("good");
        assertThat(shop.status("dev", "web").path("reason").stringValue()).contains("accepted by the API server");
        assertThat(shop.git().files(shop.git().head("stackgate/outcomes/dev"))).isEmpty();
    }

    private int checkIfClean() {
        if (!shop.state("dev", "web").equals("CLEAN")) {
            return 0;
        }
        shop.run("dev", "verify", "clean");
        assertThat(dev.names("configmaps"))
                .isEqualTo(shop.in("dev").get("units/web").each("/spec/materialization/metadata/inventory", "/name"));
        return 1;
    }
}
