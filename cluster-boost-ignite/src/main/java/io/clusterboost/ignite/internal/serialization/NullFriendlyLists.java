package io.clusterboost.ignite.internal.serialization;

import java.util.ArrayList;
import java.util.Collection;
import java.util.stream.Stream;
import org.apache.fory.context.ReadContext;
import org.apache.fory.resolver.TypeResolver;
import org.apache.fory.serializer.collection.ImmutableCollectionSerializers.ImmutableListSerializer;

/** {@code Stream.toList()} shares its class with {@code List.of} but may hold nulls, which Fory would refuse. */
@SuppressWarnings({"rawtypes", "unchecked"}) // The signatures are Fory's.
final class NullFriendlyLists extends ImmutableListSerializer {

    static final Class<?> TYPE = Stream.empty().toList().getClass();

    NullFriendlyLists(TypeResolver resolver) {
        super(resolver, TYPE);
    }

    @Override
    public Collection newCollection(ReadContext context, boolean elementsAdvance) {
        super.newCollection(context, elementsAdvance);
        return new ArrayList<>();
    }

    @Override
    public Collection onCollectionRead(Collection elements) {
        return elements.stream().toList();
    }
}
