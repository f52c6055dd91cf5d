package io.stackgate.base.binding;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.time.Instant;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Derives the shape of a Java type, once. */
public final class Shapes {
    private static final ClassValue<Shape> BY_CLASS = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            return derive(type);
        }
    };

    private Shapes() {}

    public static Shape of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    static Shape of(AnnotatedType use) {
        ShapedBy custom = annotation(use, ShapedBy.class);
        if (custom != null) {
            return instantiate(custom.value());
        }
        if (use instanceof AnnotatedParameterizedType generic) {
            AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
            return arguments.length == 1
                    ? new CollectionShapes.ListOf(of(arguments[0]))
                    : new CollectionShapes.MapOf(of(arguments[0]), of(arguments[1]));
        }
        Matches matches = annotation(use, Matches.class);
        if (matches != null) {
            return new ScalarShapes.Text(matches);
        }
        Between range = annotation(use, Between.class);
        return range != null ? new ScalarShapes.Whole(range.min(), range.max()) : of((Class<?>) use.getType());
    }

    private static Shape derive(Class<?> type) {
        if (type == String.class) {
            return new ScalarShapes.Text(null);
        } else if (type == int.class || type == Integer.class) {
            return new ScalarShapes.Whole(Integer.MIN_VALUE, Integer.MAX_VALUE);
        } else if (type == boolean.class || type == Boolean.class) {
            return new ScalarShapes.Flag();
        } else if (type == Double.class) {
            return new ScalarShapes.Decimal();
        } else if (type == Instant.class) {
            return new ScalarShapes.Timestamp();
        } else if (type.isEnum()) {
            return new ScalarShapes.Choice(type);
        } else if (JsonNode.class.isAssignableFrom(type)) {
            return new CollectionShapes.Free(type == ObjectNode.class);
        } else if (type.isSealed()) {
            return new UnionShape(Arrays.stream(type.getPermittedSubclasses())
                    .map(RecordShape::new)
                    .toList());
        }
        Matches matches = type.getAnnotation(Matches.class);
        return matches != null
                ? new ScalarShapes.Wrapper(new ScalarShapes.Text(matches), new RecordAccess(type))
                : new RecordShape(type);
    }

    /** Finds an annotation on the use of a type, or on one of the annotations there. */
    private static <A extends Annotation> @Nullable A annotation(AnnotatedType use, Class<A> wanted) {
        for (Annotation present : use.getAnnotations()) {
            A found = wanted.isInstance(present)
                    ? wanted.cast(present)
                    : present.annotationType().getAnnotation(wanted);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    private static Shape instantiate(Class<? extends Shape> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " needs a public constructor without arguments", e);
        }
    }
}
