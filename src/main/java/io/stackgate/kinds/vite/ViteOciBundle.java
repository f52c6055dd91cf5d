package io.stackgate.kinds.vite;

import io.stackgate.base.binding.Help;
import io.stackgate.base.tree.Entry;
import io.stackgate.base.tree.Tree;
import io.stackgate.kinds.effect.Builds;
import io.stackgate.kinds.effect.CredentialProvider;
import io.stackgate.kinds.effect.NoResult;
import io.stackgate.kinds.effect.PlainDriver;
import io.stackgate.model.desired.ResolvedInputs;
import io.stackgate.model.desired.UnitKind;
import io.stackgate.model.desired.UnitSpec;
import io.stackgate.model.driver.Driver;
import io.stackgate.model.resource.ApiGroups;
import io.stackgate.model.resource.ArtifactKind;
import io.stackgate.model.source.AuthoredSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** The documents of a ViteOciBundle Unit, and its driver. */
@Component
public final class ViteOciBundle {
    static final String ARTIFACT = "frontend";
    public static final UnitKind KIND = new UnitKind(
            ApiGroups.UNIT,
            "ViteOciBundle",
            "vite-oci-bundle",
            1,
            Authored.class,
            Desired.class,
            NoResult.class,
            Map.of(ARTIFACT, ArtifactKind.FRONTEND_BUNDLE));

    @Bean
    Driver<Authored> viteOciBundleDriver() {
        return new PlainDriver<>(
                KIND,
                Authored.class,
                (spec, resolution) ->
                        new Desired(resolution.source().orElseThrow(), spec.build(), spec.publish(), null, null));
    }

    record Authored(
            AuthoredSpec.Source source,
            @Nullable Build build,
            @Nullable Publication publish) implements AuthoredSpec {
        @Override
        public List<Entry> furtherInputs(Tree commit) {
            return source.outside(FrontEndFiles.of(commit, source.path()));
        }
    }

    record Desired(
            UnitSpec.Source source,
            @Nullable Build build,
            @Nullable Publication publish,
            @Nullable ObjectNode inputs,
            @Nullable ResolvedInputs resolvedInputs)
            implements UnitSpec {
        @Override
        public Set<String> filesRead(Tree commit) {
            return Builds.filesRead(source, commit, authored -> new Authored(authored, build, publish));
        }
    }

    record Build(
            @Help("The major version of Node.js, in quotes.")
            String nodeVersion) {}

    record Publication(String repository, @Nullable CredentialProvider credentialProvider) {}
}
