package io.stackgate.model.composition;

import io.stackgate.base.binding.Matches;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Text that says something. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
@Matches(regex = "[^\\x00-\\x1f]+", description = "one line of text that is not empty")
public @interface NonBlankText {}
