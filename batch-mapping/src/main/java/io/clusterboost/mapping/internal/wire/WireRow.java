package io.clusterboost.mapping.internal.wire;

import org.jspecify.annotations.Nullable;

/** One row as the server sent it, with its text in UTF-8. Immutable: nobody may change the arrays that it shares. */
public final class WireRow {

    private final WireType[] types;
    private final byte[] bytes;
    private final int[] starts;

    private WireRow(WireType[] types, byte[] bytes, int[] starts) {
        this.types = types;
        this.bytes = bytes;
        this.starts = starts;
    }

    /** The row whose first field starts at this index. */
    public static WireRow of(WireType[] types, byte[] bytes, int first) {
        int[] starts = new int[types.length];
        for (int field = 0, at = first; field < starts.length; field++) {
            starts[field] = at;
            at += sizeAt(bytes, at);
        }
        return new WireRow(types, bytes, starts);
    }

    /**
     * Some of the fields, in another order.
     *
     * @param theirTypes one array for all the rows of a query, by which {@link #isLike} knows them
     */
    public WireRow select(int[] fields, WireType[] theirTypes) {
        int[] selected = new int[fields.length];
        for (int at = 0; at < fields.length; at++) {
            selected[at] = starts[fields[at]];
        }
        return new WireRow(theirTypes, bytes, selected);
    }

    /** Whether both rows came from one query, and so have the same fields. */
    public boolean isLike(WireRow other) {
        return types == other.types;
    }

    public WireType type(int field) {
        return types[field];
    }

    public @Nullable Object value(int field) {
        return types[field].read(bytes, starts[field]);
    }

    public byte[] bytes() {
        return bytes;
    }

    /** Where the field begins in {@link #bytes}, with its length. */
    public int start(int field) {
        return starts[field];
    }

    /** The bytes of the field, with those of its length. */
    public int size(int field) {
        return sizeAt(bytes, starts[field]);
    }

    private static int sizeAt(byte[] bytes, int start) {
        return Integer.BYTES + Math.max(0, WireType.intAt(bytes, start));
    }
}
