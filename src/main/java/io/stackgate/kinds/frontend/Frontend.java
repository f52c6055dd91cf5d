package io.stackgate.kinds.frontend;

import io.stackgate.base.binding.Between;
import io.stackgate.base.binding.Binder;
import io.stackgate.base.binding.BindingCursor;
import io.stackgate.base.binding.Help;
import io.stackgate.base.binding.ShapedBy;
import io.stackgate.base.binding.Shapes;
import io.stackgate.base.binding.Tag;
import io.stackgate.kinds.effect.CredentialProvider;
import io.stackgate.kinds.effect.PlainDriver;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.Reference;
import io.stackgate.model.resource.TemplateShape;
import io.stackgate.model.source.AuthoredSpec;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The documents of a FrontendS3Cloudfront Unit, and its driver. */
@Component
public final class Frontend {
    public static final UnitKind KIND = new UnitKind(
            ApiGroups.UNIT,
            "FrontendS3Cloudfront",
            "frontend-s3-cloudfront",
            1,
            Authored.class,
            Desired.class,
            Result.class,
            Map.of());

    @Bean
    Driver<Authored> frontendDriver() {
        return new PlainDriver<>(KIND, Authored.class, (spec, resolution) -> {
            Inputs inputs =
                    Binder.read(spec.inputs(), Inputs.class, resolution.origin().below("/inputs"));
            return new Desired(resolution.source().orElse(null), inputs, spec.pull(), resolution.inputs());
        });
    }

    record Authored(
            AuthoredSpec.@Nullable Source source,

            @Help("bundle, bucket, distributionId, url and runtimeConfig. References may stand anywhere in them.")
            @ShapedBy(InputsShape.class)
            ObjectNode inputs,

            @Nullable Pull pull)
            implements AuthoredSpec {}

    record Desired(
            UnitSpec.@Nullable Source source,
            @Nullable Inputs inputs,
            @Nullable Pull pull,
            @Nullable ResolvedInputs resolvedInputs)
            implements UnitSpec {}

    record Inputs(String bundle, String bucket, String distributionId, String url, RuntimeConfig runtimeConfig) {}

    record RuntimeConfig(@Between(min = 1, max = 1) int schema, String apiBase, Auth auth) {}

    @Tag(field = "mode", value = "cognito")
    record Auth(String issuer, String clientId) {}

    record Pull(@Nullable CredentialProvider credentialProvider) {}

    record Result(Published published) {}

    record Published(String bundle, String artifactDigest, String runtimeConfigHash, String url) {}

    /** Checks what is written out now, so that a mistake is not found only when the last reference resolves. */
    public static final class InputsShape extends TemplateShape {
        @Override
        public @Nullable Object read(JsonNode node, BindingCursor at) {
            if (node.isObject()) {
                at.passingOver(Reference::is).read(Shapes.of(Inputs.class), node);
            }
            return super.read(node, at);
        }
    }
}
