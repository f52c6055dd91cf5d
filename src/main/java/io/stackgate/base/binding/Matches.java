package io.stackgate.base.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The form of a string. It may stand on a use of {@code String}, on another annotation to give the form a name, or on
 * a record that wraps one string, which documents then hold as that string.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE_USE, ElementType.TYPE, ElementType.ANNOTATION_TYPE})
public @interface Matches {
    String regex();

    /** Completes the sentence "It must be ...". */
    String description();
}
