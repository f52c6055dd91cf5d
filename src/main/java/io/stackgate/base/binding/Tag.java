package io.stackgate.base.binding;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A field with one fixed value. Tags are written first, and tell the variants of a sealed type apart. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(Tag.Several.class)
public @interface Tag {
    String field();

    String value();

    /** Holds repeated tags. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface Several {
        Tag[] value();
    }
}
