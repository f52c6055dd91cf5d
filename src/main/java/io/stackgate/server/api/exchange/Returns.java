package io.stackgate.server.api.exchange;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tells the OpenAPI document what a route returns, where the method's type cannot since the form is negotiated. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Returns {
    Class<?> value();

    /** What the YAML form is, if not the same value. */
    String yaml() default "";

    /** Those that do not follow from the route's parameters or its value. */
    ReplyHeader[] headers() default {};
}
