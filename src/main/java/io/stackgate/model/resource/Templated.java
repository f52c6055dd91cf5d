package io.stackgate.model.resource;

import io.stackgate.base.binding.ShapedBy;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a free-form field of a Unit's spec in which references may stand. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE_USE)
@ShapedBy(TemplateShape.class)
public @interface Templated {}
