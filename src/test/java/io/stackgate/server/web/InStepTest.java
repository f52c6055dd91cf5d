package io.stackgate.server.web;

import static io.stackgate.testing.Documents.SERVICE;
import static io.stackgate.testing.Documents.configMap;
import static io.stackgate.testing.Documents.deployment;
import static io.stackgate.testing.Documents.plain;
import static io.stackgate.testing.Documents.stack;
import static io.stackgate.testing.Documents.terraform;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.stackgate.testing.Service;
import io.stackgate.testing.TestProject;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The pipeline says "in step" only of what a promotion would not change. */
class InStepTest {
    private static final String DIGEST = "@sha256:" + "a".repeat(64);

    private final TestProject shop = Service.shared().mirrored().withShop();

    static Stream<Arguments> images() {
        return Stream.of(
                arguments("nginxinc/nginx-unprivileged:1.27", "nginx:1.25", "Differs from dev"),
                arguments("web:1" + DIGEST, "web:1" + DIGEST.replace("aa", "bb"), "1@sha256:bbbbbbb Differs from dev"),
                arguments("web:1", "web", "no tag Differs from dev"),
                arguments("dev.example.test/web:1", "prod.example.test/web:1", "In step with dev"));
    }

    @ParameterizedTest
    @MethodSource("images")
    void imagesAreComparedWhateverTheyAreCalled(String inDev, String inStaging, String shown) {
        Map.of("dev", inDev, "staging", inStaging)
                .forEach((environment, image) -> shop.commit(
                        environment + "/web.yaml",
                        deployment("web", "x", environment.length()).replace("registry.example.test/web:x", image)));
        Stream.of("dev", "staging")
                .forEach(environment ->
                        shop.applyTo(environment, "", plain("web", environment)).committed());

        Html.get(shop, "viewer", "").says(shown).omits("latest");
    }

    @Test
    void soIsSharedConfiguration() {
        Stream.of("dev", "staging")
                .forEach(environment -> shop.applyTo(environment, "", SERVICE, stack("web", "blue"))
                        .committed());
        Html.get(shop, "viewer", "").says("In step with dev");

        shop.commit("blue/settings.yaml", configMap("settings"));
        shop.apply(SERVICE).committed();

        Html.get(shop, "viewer", "").says("Behind dev").omits("In step");
    }

    @ParameterizedTest
    @CsvSource({"image_uri, Differs from dev", "size, Unknown against dev"})
    void aTerraformValueIsAReleaseIfItIsAnImageAndElseNotKnownToBe(String variable, String shown) {
        Stream.of("dev", "staging")
                .forEach(environment -> shop.applyTo(
                                environment, "", terraform("app", "{" + variable + ": 'app:" + environment + "'}"))
                        .committed());

        Html.get(shop, "viewer", "").says(shown).omits("In step");
    }

    @Test
    void theFormRefusesWhatRanNowhereAndTheChangeShowsItInPlaceOfAGreenBadge() {
        shop.commit("web.yaml", plain("web", "blue"));
        shop.apply(plain("web", "blue")).committed();
        shop.commit("blue/web.yaml", deployment("web", "2.0", 2));

        Html.post(shop, "author", "/environments/prod/promote", "from", "dev", "file", "web.yaml")
                .is(409)
                .says("ran nowhere");
        Html.post(
                        shop,
                        "author",
                        "/environments/prod/promote",
                        "from",
                        "dev",
                        "file",
                        "web.yaml",
                        "allowUnproven",
                        "urgent")
                .ok()
                .says("Unproven", "blue/web.yaml");
        shop.approve(
                        "first",
                        shop.in("prod")
                                .post("promote?from=dev&file=web.yaml&allowUnproven=urgent")
                                .proposed())
                .ok();

        Html.get(shop, "first", "/changes/1")
                .says("Unproven", "Allowed because: urgent", "Ran something else")
                .omits("Materialized");
        Html.get(shop, "first", "/environments/prod/lineage/web")
                .says("Unproven", "From commit " + shop.git().head("main").substring(0, 7));
    }

    @ParameterizedTest
    @CsvSource({"shared/web.yaml, Differs from dev", "own/web.yaml, In step with dev"})
    void parametersAreComparedWhereBothHaveThemFromOneFile(String fileOfDev, String shown) {
        shop.commit(Map.of(
                "service.yaml",
                SERVICE,
                "shared/web.yaml",
                stack("web", "blue"),
                "copy/web.yaml",
                deployment("web", "1.4", 3)));
        shop.applyTo("staging", "&file=service.yaml&file=shared/web.yaml").committed();
        shop.applyTo("dev", "&file=service.yaml&file=shared/web.yaml").committed();

        shop.commit(fileOfDev, stack("web", "copy"));
        shop.applyTo("dev", "&file=" + fileOfDev).committed();

        Html.get(shop, "viewer", "").says(shown);
    }
}
