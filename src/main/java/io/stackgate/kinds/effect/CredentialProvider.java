package io.stackgate.kinds.effect;

import io.stackgate.base.binding.Tag;

/** Where the credentials for a registry come from, in the kinds that use one. */
@Tag(field = "type", value = "aws-ecr")
public record CredentialProvider() {}
