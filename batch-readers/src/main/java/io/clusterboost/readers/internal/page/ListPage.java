package io.clusterboost.readers.internal.page;

import io.clusterboost.readers.BadRow;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The part of a batch that does not depend on the kind of input. */
public abstract class ListPage<T> implements Page<T> {

    private final List<Object> rows;
    private final Map<Integer, BadRow> badRows = new LinkedHashMap<>();
    private final boolean last;
    private final PageLog pages;

    /** Takes over a list of items, among which a {@link BadRow} stands for each row that could not become one. */
    @SuppressWarnings("NullAway") // The null that Page describes.
    public ListPage(List<Object> rows, boolean mayHoldBadRows, boolean last, PageLog pages) {
        this.rows = rows;
        this.last = last;
        this.pages = pages;
        for (int index = 0; mayHoldBadRows && index < rows.size(); index++) {
            if (rows.get(index) instanceof BadRow bad) {
                badRows.put(index, bad);
                rows.set(index, null);
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked") // The bad rows were taken out.
    public final List<T> items() {
        return (List<T>) rows;
    }

    @Override
    public final Map<Integer, BadRow> badRows() {
        return badRows;
    }

    @Override
    public final boolean last() {
        return last;
    }

    @Override
    public final PageLog pages() {
        return pages;
    }
}
