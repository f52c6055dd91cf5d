package io.stackgate.base.binding;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds and takes apart one record type. */
final class RecordAccess {
    private final Constructor<?> constructor;
    private final List<Method> accessors;

    RecordAccess(Class<?> type) {
        List<RecordComponent> components = List.of(type.getRecordComponents());
        try {
            constructor = type.getDeclaredConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(type + " is not a record", e);
        }
        constructor.setAccessible(true);
        accessors = components.stream().map(RecordComponent::getAccessor).toList();
        accessors.forEach(accessor -> accessor.setAccessible(true));
    }

    /**
     * A constructor states a rule across fields by throwing {@link IllegalArgumentException}, which becomes a fault.
     */
    @Nullable
    Object create(BindingCursor at, @Nullable Object... values) {
        try {
            return constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            if (e.getCause() instanceof IllegalArgumentException broken) {
                at.fault(String.valueOf(broken.getMessage()));
                return null;
            }
            throw new IllegalStateException(e);
        }
    }

    @Nullable
    Object get(Object record, int component) {
        try {
            return accessors.get(component).invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
