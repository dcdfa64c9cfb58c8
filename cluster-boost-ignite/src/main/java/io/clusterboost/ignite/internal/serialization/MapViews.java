package io.clusterboost.ignite.internal.serialization;

import io.clusterboost.ignite.internal.members.CoveringNodes;
import java.io.Serializable;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.apache.fory.context.ReadContext;
import org.apache.fory.context.WriteContext;
import org.apache.fory.resolver.TypeResolver;
import org.apache.fory.serializer.Serializer;
import org.apache.fory.serializer.collection.CollectionSerializer;
import org.jspecify.annotations.Nullable;

/** Sends the JDK's views of a map, which Fory refuses, as copies: its keys, its values and its entries. */
@SuppressWarnings({"rawtypes", "unchecked"}) // The signatures are Fory's.
final class MapViews {

    private MapViews() {}

    /** Null for any other class. */
    static @Nullable Serializer serializerFor(TypeResolver resolver, Class<?> type) {
        if (type == CoveringNodes.class) {
            return new CollectionCopy(resolver, type);
        }
        if (!type.getName().startsWith("java.util.")) {
            return null;
        }
        if (Map.Entry.class.isAssignableFrom(type) && type != AbstractMap.SimpleEntry.class) {
            return new EntryCopy(resolver, type);
        }
        return Collection.class.isAssignableFrom(type) && !Serializable.class.isAssignableFrom(type)
                ? new CollectionCopy(resolver, type)
                : null;
    }

    private static final class EntryCopy extends Serializer<Map.Entry> {

        EntryCopy(TypeResolver resolver, Class type) {
            super(resolver.getConfig(), type, false, false);
        }

        @Override
        public void write(WriteContext context, Map.Entry entry) {
            context.writeRef(entry.getKey());
            context.writeRef(entry.getValue());
        }

        @Override
        public Map.Entry read(ReadContext context) {
            return new AbstractMap.SimpleImmutableEntry<>(context.readRef(), context.readRef());
        }
    }

    private static final class CollectionCopy extends CollectionSerializer<Collection> {

        CollectionCopy(TypeResolver resolver, Class type) {
            super(resolver, type, true);
        }

        @Override
        public Collection onCollectionWrite(WriteContext context, Collection view) {
            if (view instanceof SortedSet sorted) {
                context.writeRef(sorted.comparator());
            }
            // The view of a concurrent map may change its size while it is written.
            return super.onCollectionWrite(context, new ArrayList<>(view));
        }

        @Override
        public Collection newCollection(ReadContext context, boolean elementsAdvance) {
            Collection copy = SortedSet.class.isAssignableFrom(type)
                    ? new TreeSet<>((Comparator) context.readRef())
                    : Set.class.isAssignableFrom(type) ? new LinkedHashSet<>() : new ArrayList<>();
            setNumElements(readCollectionSize(context, context.getBuffer(), elementsAdvance));
            context.reference(copy);
            return copy;
        }
    }
}
