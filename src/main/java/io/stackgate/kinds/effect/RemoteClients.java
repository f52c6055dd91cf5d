package io.stackgate.kinds.effect;

import io.stackgate.outside.aws.Aws;
import io.stackgate.outside.aws.EcrLogin;
import io.stackgate.outside.oci.OciRepository;
import org.jspecify.annotations.Nullable;

/** Opens registries and AWS for a reconciler: only as far as its effect reaches, and with every secret hidden. */
public final class RemoteClients {
    private RemoteClients() {}

    /** With a provider, its login replaces the one in the project's settings. */
    public static OciRepository repository(EffectContext effect, String name, @Nullable CredentialProvider provider) {
        OciRepository repository = OciRepository.of(effect.reach().registries(), name);
        if (provider != null) {
            EcrLogin login = EcrLogin.to(repository.registry().host(), aws(effect));
            repository = repository.withLogin(login.username(), login.password());
        }
        repository.registry().secrets().forEach(effect::hide);
        return repository;
    }

    public static Aws aws(EffectContext effect) {
        return new Aws(effect.reach().variables(), effect.reach().settings() + ".variables", effect::hide);
    }
}
