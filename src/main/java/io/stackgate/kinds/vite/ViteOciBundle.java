package io.stackgate.kinds.vite;

import io.stackgate.binding.Help;
import io.stackgate.driver.CredentialProvider;
import io.stackgate.driver.NoResult;
import io.stackgate.resource.Api;
import io.stackgate.resource.ArtifactKind;
import io.stackgate.resource.AuthoredSpec;
import io.stackgate.resource.ResolvedInputs;
import io.stackgate.resource.UnitKind;
import io.stackgate.resource.UnitSpec;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The documents of a ViteOciBundle Unit. */
final class ViteOciBundle {
    static final String ARTIFACT = "frontend";
    static final UnitKind KIND = new UnitKind(
            Api.UNIT,
            "ViteOciBundle",
            "vite-oci-bundle",
            1,
            Authored.class,
            Desired.class,
            NoResult.class,
            Map.of(ARTIFACT, ArtifactKind.FRONTEND_BUNDLE));

    private ViteOciBundle() {}

    record Authored(
            AuthoredSpec.Source source,
            @Nullable Build build,
            @Nullable Publication publish) implements AuthoredSpec {}

    record Desired(
            UnitSpec.Source source,
            @Nullable Build build,
            @Nullable Publication publish,
            @Nullable ObjectNode inputs,
            @Nullable ResolvedInputs resolvedInputs)
            implements UnitSpec {}

    record Build(
            @Help("The major version of Node.js, in quotes.")
            String nodeVersion) {}

    record Publication(String repository, @Nullable CredentialProvider credentialProvider) {}
}
