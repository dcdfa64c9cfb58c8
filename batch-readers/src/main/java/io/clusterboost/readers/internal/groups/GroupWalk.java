package io.clusterboost.readers.internal.groups;

import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.file.FileWalk;
import io.clusterboost.readers.internal.file.PlannedFiles;
import io.clusterboost.readers.internal.file.StrictColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Walks over a range's records, and tells where the values of the group's columns change. */
final class GroupWalk implements AutoCloseable {

    private final FileWalk walk;
    private final List<String> columns;
    private List<StrictColumn> readers = List.of();
    private FileWalk.@Nullable OpenFile open;
    private List<@Nullable Object> key = List.of();
    private boolean opensGroup;

    GroupWalk(PlannedFiles files, Range range, List<String> columns) {
        this.walk = new FileWalk(files, range);
        this.columns = columns;
    }

    boolean advance() {
        FileWalk.OpenFile next = walk.advance();
        if (next == null) {
            return false;
        }
        if (!next.equals(open)) {
            readers = columns.stream()
                    .map(name -> new StrictColumn(next.file, name, null, "its group is unknown"))
                    .toList();
        }
        open = next;
        List<@Nullable Object> values = new ArrayList<>(readers.size());
        for (StrictColumn reader : readers) {
            Object value = reader.read(next.records);
            values.add(value instanceof BigDecimal number ? number.stripTrailingZeros() : value);
        }
        opensGroup = !values.equals(key);
        key = values;
        return true;
    }

    /** Always true of the first record. */
    boolean opensGroup() {
        return opensGroup;
    }

    List<@Nullable Object> key() {
        return key;
    }

    FileWalk.OpenFile record() {
        return Objects.requireNonNull(open);
    }

    FileWalk lines() {
        return walk;
    }

    @Override
    public void close() {
        walk.close();
    }
}
