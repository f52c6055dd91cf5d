package io.stackgate.model.resource;

import io.stackgate.base.binding.Matches;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The form of the names of environments, partitions, Stacks, templates, Units and parameters. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
@Matches(regex = Name.FORM, description = Name.DESCRIPTION)
public @interface Name {
    String FORM = "[a-z0-9][a-z0-9-]{0,62}";
    String DESCRIPTION = "a name of up to 63 lower-case letters, digits and dashes that does not start with a dash";
}
