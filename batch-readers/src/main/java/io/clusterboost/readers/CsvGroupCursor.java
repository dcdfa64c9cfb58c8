package io.clusterboost.readers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the whole groups of a range of lines. */
final class CsvGroupCursor<T> implements Cursor<List<T>> {

    private final GroupWalk walk;
    private final Fetches fetches;

    /** Whether the walk stands on a record that has yet to be taken. */
    private boolean onRecord;

    CsvGroupCursor(GroupWalk walk, Fetches fetches) {
        this.walk = walk;
        this.fetches = fetches;
    }

    @Override
    public Batch<List<T>> next(int maxGroups, long maxBytes) {
        Groups<T> groups = new Groups<>(maxGroups, maxBytes);
        fetches.run(groups.pages(), () -> take(groups));
        return groups;
    }

    private int take(Groups<T> groups) {
        List<Long> lines = new ArrayList<>();
        for (onRecord = onRecord || walk.advance(); onRecord; onRecord = walk.advance()) {
            if (walk.opensGroup()) {
                if (groups.isFull()) {
                    return groups.rows();
                }
                lines = new ArrayList<>();
                groups.begin(new Group(walk.lines(), lines));
            }
            lines.add(walk.lines().position());
            groups.add(walk.record().row(), walk.record().bytes());
        }
        groups.endRange();
        return groups.rows();
    }

    @Override
    public void close() {
        walk.close();
    }

    private record Group(CsvWalk walk, List<Long> lines) implements Groups.Extent {

        @Override
        public String positionAfter() {
            return lines.get(lines.size() - 1).toString();
        }

        @Override
        public String place() {
            return "the group that begins at " + walk.placeOf(lines.get(0));
        }

        @Override
        public List<Map<String, @Nullable String>> rowsAsWritten() {
            return lines.stream().map(walk::asWritten).toList();
        }
    }
}
