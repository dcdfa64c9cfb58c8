package io.clusterboost.readers.internal.page;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers rows into whole groups, and is then the batch of those. A group with a bad row is bad as a whole. */
public final class GroupPage<T> implements Page<List<T>> {

    /** A group exists as input, as output and encoded, on several workers at once. */
    private static final long MOST_BYTES = Runtime.getRuntime().maxMemory() / 8;

    /** Where a group is. It is asked only about groups that are complete. */
    public interface Extent {

        @Nullable
        String positionAfter();

        String place();

        default @Nullable Object valueOf(String column) {
            return null;
        }

        default List<Map<String, @Nullable String>> rowsAsWritten() {
            return List.of(Map.of());
        }
    }

    private final int maxGroups;
    private final long maxBytes;
    private final List<List<T>> items = new ArrayList<>();
    private final List<Extent> extents = new ArrayList<>();
    private final Map<Integer, BadRow> badRows = new LinkedHashMap<>();
    private final PageLog pages = new PageLog();
    private List<T> current = List.of();
    private long bytes;
    private long bytesBeforeCurrent;
    private int rows;
    private boolean last;

    public GroupPage(int maxGroups, long maxBytes) {
        this.maxGroups = maxGroups;
        this.maxBytes = maxBytes;
    }

    public boolean isFull() {
        return !items.isEmpty() && (items.size() >= maxGroups || bytes >= maxBytes);
    }

    public void begin(Extent extent) {
        current = new ArrayList<>();
        bytesBeforeCurrent = bytes;
        items.add(current);
        extents.add(extent);
    }

    /** Adds a row, which is an item or a {@link BadRow}. */
    @SuppressWarnings({"unchecked", "NullAway"}) // The null that Page describes.
    public void add(Object row, long rowBytes) {
        int index = items.size() - 1;
        rows++;
        bytes += rowBytes;
        if (row instanceof BadRow bad) {
            // The list is no item any more, and the group's later rows still join it.
            current.add((T) (bad.remains().isEmpty() ? Map.of() : bad.remains().get(0)));
            badRows.putIfAbsent(index, bad.withRemains(current));
            items.set(index, null);
        } else {
            current.add((T) row);
        }
        if (bytes - bytesBeforeCurrent > MOST_BYTES) {
            throw new BadDataException(placeOf(index) + ": the group needs more than " + (MOST_BYTES >> 20)
                    + " MB, an eighth of the heap. Group by more columns, or give the nodes more memory.");
        }
    }

    public void endRange() {
        last = true;
    }

    public int rows() {
        return rows;
    }

    public long bytes() {
        return bytes;
    }

    @Override
    public List<List<T>> items() {
        return items;
    }

    @Override
    public Map<Integer, BadRow> badRows() {
        return badRows;
    }

    @Override
    public List<Map<String, @Nullable String>> rowsOf(int index) {
        return extents.get(index).rowsAsWritten();
    }

    @Override
    public boolean last() {
        return last;
    }

    @Override
    public @Nullable String positionAfter(int index) {
        return extents.get(index).positionAfter();
    }

    @Override
    public @Nullable Object valueOf(int index, String column) {
        return extents.get(index).valueOf(column);
    }

    @Override
    public String placeOf(int index) {
        return extents.get(index).place();
    }

    @Override
    public long size() {
        return rows;
    }

    @Override
    public PageLog pages() {
        return pages;
    }
}
