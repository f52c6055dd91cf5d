package io.stackgate.server.api.openapi;

import static java.util.Objects.requireNonNull;

import io.stackgate.model.composition.DestinationlessRender;
import io.stackgate.model.observed.UnitOutcomeRecord;
import io.stackgate.project.WriteBlackout;
import io.stackgate.project.policy.FreezeWindow;
import io.stackgate.server.api.exchange.Negotiated;
import io.stackgate.workflow.assembly.Publisher;
import io.stackgate.workflow.review.ChangeRecord;
import io.stackgate.workflow.run.Receipts;
import io.stackgate.workflow.write.leases.Leases;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json31;
import io.swagger.v3.oas.models.media.JsonSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.utils.SpringDocUtils;
import org.springframework.stereotype.Component;

/** Corrects how springdoc describes our records: it would take all that share a simple name for one, and none of their fields for nullable. */
@Component
final class RecordSchemas implements ModelConverter {
    /** A schema's name is a class's in every generated client. These records' own names make sense only in their packages. */
    private static final Map<Class<?>, String> PUBLIC_NAMES = Map.of(
            ChangeRecord.Ending.class,
            "ChangeEnding",
            ChangeRecord.Review.class,
            "ChangeReview",
            WriteBlackout.Waiver.class,
            "FreezeOverride",
            FreezeWindow.class,
            "FreezePeriod",
            Leases.Holder.class,
            "Lease",
            UnitOutcomeRecord.class,
            "UnitOutcome",
            Publisher.Published.class,
            "PublishResult",
            Receipts.Recorded.class,
            "ReceiptResult",
            DestinationlessRender.Summary.class,
            "SandboxSummary");

    static {
        SpringDocUtils.getConfig().addResponseWrapperToIgnore(Negotiated.class);
    }

    private final Map<String, Class<?>> named = new ConcurrentHashMap<>();

    @Override
    public @Nullable Schema<?> resolve(
            AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
        Class<?> raw = Json31.mapper().constructType(type.getType()).getRawClass();
        if (!raw.isRecord() || !raw.getName().startsWith("io.stackgate.")) {
            return chain.next().resolve(type, context, chain);
        }
        String name = nameOf(raw);
        Class<?> other = named.computeIfAbsent(name, unused -> raw);
        if (other != raw) {
            throw new IllegalStateException(raw + " and " + other + " would share a schema. Name one with @Schema.");
        }
        Schema<?> resolved = chain.next().resolve(type.name(name), context, chain);
        Schema<?> defined = context.getDefinedModels().get(name);
        if (defined != null && defined.getProperties() != null) {
            for (RecordComponent component : raw.getRecordComponents()) {
                if (component.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
                    defined.getProperties().computeIfPresent(component.getName(), (field, schema) -> orNull(schema));
                }
            }
        }
        return resolved;
    }

    /** A nested record whose name is one word has the outer record's name in front. */
    private static String nameOf(Class<?> type) {
        var declared = type.getAnnotation(io.swagger.v3.oas.annotations.media.Schema.class);
        if (declared != null && !declared.name().isEmpty()) {
            return declared.name();
        }
        Class<?> outer = type.getEnclosingClass();
        boolean qualified =
                outer != null && outer.isRecord() && type.getSimpleName().matches("[A-Z][a-z]+");
        return PUBLIC_NAMES.getOrDefault(type, (qualified ? nameOf(requireNonNull(outer)) : "") + type.getSimpleName());
    }

    private static Schema<?> orNull(Schema<?> schema) {
        if (schema.get$ref() != null) {
            return new JsonSchema().anyOf(List.of(schema, new JsonSchema().types(Set.of("null"))));
        }
        if (schema.getTypes() != null && !schema.getTypes().contains("null")) {
            schema.addType("null");
            if (schema.getEnum() != null) {
                schema.addEnumItemObject(null);
            }
        }
        return schema;
    }
}
