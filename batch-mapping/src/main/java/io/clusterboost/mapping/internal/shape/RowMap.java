package io.clusterboost.mapping.internal.shape;

import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.wire.WireRow;
import io.clusterboost.mapping.internal.wire.WireType;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row as a map in column order. It holds only its values and shares its names with the rows beside it. A key is found
 * in any spelling that {@link ColumnNames} accepts. It can be changed, and is not thread-safe.
 */
public final class RowMap extends AbstractMap<String, Object> {

    private final List<Column> columns;
    private NameIndex index;
    private @Nullable Object[] values;

    /** Stands in for the values until one of them is changed, or could be. */
    private @Nullable WireRow wire;

    RowMap(List<Column> columns, NameIndex index, @Nullable Object[] values) {
        this.columns = columns;
        this.index = index;
        this.values = values;
    }

    /** A row with these names whose values are decoded only when they are asked for. */
    public RowMap holding(WireRow undecoded) {
        RowMap row = new RowMap(columns, index, values);
        row.wire = undecoded;
        return row;
    }

    /** The values in the form in which they were read, by position; null if they were decoded, and so may have changed. */
    public @Nullable WireRow wire() {
        return wire;
    }

    /** The keys in order: the very same list for rows of one shape, so that a writer binds them once. */
    public List<String> names() {
        return index.names();
    }

    /** The type that this column was read as; {@code Object} for a key that was added since. */
    public Class<?> typeOf(String name) {
        int position =
                ColumnNames.indexOf(name, columns.stream().map(Column::name).toList());
        return position < 0 ? Object.class : columns.get(position).type();
    }

    /** The names of the columns whose text is JSON. */
    public List<String> jsonColumns() {
        return columns.stream().filter(Column::holdsJson).map(Column::name).toList();
    }

    public @Nullable Object valueAt(int position) {
        // The caller could change an array.
        return wire == null || wire.type(position) == WireType.BYTES ? decoded()[position] : wire.value(position);
    }

    private @Nullable Object[] decoded() {
        WireRow undecoded = wire;
        if (undecoded != null) {
            @Nullable Object[] all = new Object[values.length];
            for (int position = 0; position < all.length; position++) {
                all[position] = undecoded.value(position);
            }
            values = all;
            wire = null;
        }
        return values;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return index.find(key) >= 0;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        int position = index.find(key);
        return position < 0 ? null : valueAt(position);
    }

    @Override
    public @Nullable Object put(String key, @Nullable Object value) {
        decoded();
        int position = index.find(key);
        if (position < 0) {
            position = values.length;
            index = index.toggled(key);
            values = Arrays.copyOf(values, position + 1);
        }
        Object old = values[position];
        values[position] = value;
        return old;
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        int position = index.find(key);
        if (position < 0) {
            return null;
        }
        Object old = decoded()[position];
        System.arraycopy(values, position + 1, values, position, values.length - position - 1);
        values = Arrays.copyOf(values, values.length - 1);
        index = index.toggled(names().get(position));
        return old;
    }

    @Override
    public Set<Map.Entry<String, Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public int size() {
                return values.length;
            }

            @Override
            public Iterator<Map.Entry<String, Object>> iterator() {
                return new Entries();
            }
        };
    }

    private final class Entries implements Iterator<Map.Entry<String, Object>> {

        private int next;
        private boolean removable;

        @Override
        public boolean hasNext() {
            return next < values.length;
        }

        @Override
        @SuppressWarnings("serial") // A view of this row, which is not serializable either.
        public Map.Entry<String, Object> next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            removable = true;
            return new SimpleEntry<String, Object>(names().get(next), valueAt(next++)) {
                @Override
                public Object setValue(Object value) {
                    put(getKey(), value);
                    return super.setValue(value);
                }
            };
        }

        @Override
        public void remove() {
            if (!removable) {
                throw new IllegalStateException("There is no entry to remove");
            }
            removable = false;
            RowMap.this.remove(names().get(--next));
        }
    }
}
