package io.clusterboost.readers.internal.groups;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.internal.file.FileWalk;
import io.clusterboost.readers.internal.file.PlannedFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Proves that the rows of each group stand together, since a group that came twice would be two items. */
record GroupCheck(PlannedFiles files, List<String> columns) {

    /** A key in a set takes about 200 bytes, and they may have a quarter of the heap. */
    private static final long MOST_KEYS = Runtime.getRuntime().maxMemory() / 4 / 200;

    void requireTogether() {
        if (!isSorted()) {
            requireNoKeyTwice();
        }
    }

    /** Each column in one direction, as Java sorts. That needs no memory. */
    private boolean isSorted() {
        int[] directions = new int[columns.size()];
        try (GroupWalk walk = new GroupWalk(files, Range.ALL, columns)) {
            for (List<@Nullable Object> before = List.of(); walk.advance(); before = walk.key()) {
                if (walk.opensGroup() && !before.isEmpty() && !follows(before, walk.key(), directions)) {
                    return false;
                }
            }
        }
        return true;
    }

    @SuppressWarnings("unchecked") // Both values are of one column.
    private static boolean follows(List<@Nullable Object> before, List<@Nullable Object> key, int[] directions) {
        int at = 0;
        while (Objects.equals(before.get(at), key.get(at))) {
            at++;
        }
        Object earlier = before.get(at);
        if (earlier == null || !(key.get(at) instanceof Comparable<?> later)) {
            return false;
        }
        int direction = Integer.signum(((Comparable<Object>) later).compareTo(earlier));
        directions[at] = directions[at] == 0 ? direction : directions[at];
        return direction != 0 && direction == directions[at];
    }

    /** For a file that was sorted by a collation, or grouped without being sorted. */
    private void requireNoKeyTwice() {
        Map<List<@Nullable Object>, Long> firstLines = new HashMap<>();
        try (GroupWalk walk = new GroupWalk(files, Range.ALL, columns)) {
            FileWalk lines = walk.lines();
            while (walk.advance()) {
                Long first = walk.opensGroup() ? firstLines.putIfAbsent(walk.key(), lines.position()) : null;
                if (first != null) {
                    throw refusal(lines, "the row belongs to the group that began at " + lines.placeOf(first));
                }
                if (firstLines.size() > MOST_KEYS) {
                    throw refusal(lines, "the groups are in no plain order, and too many to check in this heap");
                }
            }
        }
    }

    private BadDataException refusal(FileWalk lines, String why) {
        return new BadDataException(lines.placeOf(lines.position()) + ": " + why + ". Sort the file by "
                + String.join(", ", columns) + ".");
    }
}
