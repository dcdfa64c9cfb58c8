package io.clusterboost.readers.internal.groups;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.internal.file.FileWalk;
import io.clusterboost.readers.internal.page.Fetches;
import io.clusterboost.readers.internal.page.GroupPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the whole groups of a range of lines. */
final class FileGroupCursor<T> implements Cursor<List<T>> {

    private final GroupWalk walk;
    private final Fetches fetches;

    /** Whether the walk stands on a record that has yet to be taken. */
    private boolean onRecord;

    FileGroupCursor(GroupWalk walk, Fetches fetches) {
        this.walk = walk;
        this.fetches = fetches;
    }

    @Override
    public Page<List<T>> next(int maxGroups, long maxBytes) {
        GroupPage<T> groups = new GroupPage<>(maxGroups, maxBytes);
        fetches.run(groups.pages(), () -> take(groups));
        return groups;
    }

    private int take(GroupPage<T> groups) {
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

    private record Group(FileWalk walk, List<Long> lines) implements GroupPage.Extent {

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
