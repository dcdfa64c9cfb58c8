package io.clusterboost.ignite.internal.serialization;

import java.lang.reflect.Field;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.fory.context.WriteContext;
import org.apache.fory.resolver.TypeResolver;
import org.apache.fory.serializer.collection.MapSerializer;
import org.springframework.util.Assert;
import org.springframework.util.ReflectionUtils;

/** Refuses a {@link LinkedHashMap} in access order, which Fory would turn into one in insertion order. */
@SuppressWarnings({"rawtypes", "unchecked", "NonApiType"}) // The signatures are Fory's.
final class InsertionOrderedMaps extends MapSerializer<LinkedHashMap> {

    private static final Field ACCESS_ORDER =
            Objects.requireNonNull(ReflectionUtils.findField(LinkedHashMap.class, "accessOrder"));

    static {
        ReflectionUtils.makeAccessible(ACCESS_ORDER);
    }

    InsertionOrderedMaps(TypeResolver resolver) {
        super(resolver, LinkedHashMap.class, true);
    }

    @Override
    public Map onMapWrite(WriteContext context, LinkedHashMap map) {
        Assert.isTrue(
                Boolean.FALSE.equals(ReflectionUtils.getField(ACCESS_ORDER, map)),
                "a LinkedHashMap in access order would arrive in insertion order. Send a copy, made by new LinkedHashMap<>(map)");
        return super.onMapWrite(context, map);
    }
}
