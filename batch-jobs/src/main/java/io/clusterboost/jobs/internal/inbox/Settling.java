package io.clusterboost.jobs.internal.inbox;

import io.clusterboost.mapping.internal.storage.Folder.Entry;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.springframework.util.AntPathMatcher;

/**
 * Decides, without I/O, which files are complete. It goes by what this node has seen, since a sender can give a file any
 * time. Not thread-safe.
 */
final class Settling {

    /** The names that upload tools, browsers and editors use until a file is whole. */
    private static final Pattern TEMPORARY =
            Pattern.compile("(?is)[.~_].*|.*~|.*\\.(tmp|temp|part|partial|filepart|crdownload|download|swp|_COPYING_)");

    private final AntPathMatcher wildcards = new AntPathMatcher();
    private final String pattern;
    private final Duration settleTime;
    private final LongSupplier nanoTime;
    private Map<Entry, Long> firstSeen = new HashMap<>();

    Settling(String pattern, Duration settleTime, LongSupplier nanoTime) {
        this.pattern = pattern;
        this.settleTime = settleTime;
        this.nanoTime = nanoTime;
    }

    /** Those of the folder's files that are wanted and have stopped changing. */
    List<Entry> settled(List<Entry> present) {
        long now = nanoTime.getAsLong();
        Map<Entry, Long> seen = new HashMap<>();
        present.stream().filter(this::isWanted).forEach(file -> seen.put(file, firstSeen.getOrDefault(file, now)));
        firstSeen = seen;
        return present.stream()
                .filter(file -> seen.containsKey(file) && now - seen.get(file) >= settleTime.toNanos())
                .toList();
    }

    /** A file that comes later with the same name, size and time must settle for itself. */
    void forget(Entry taken) {
        firstSeen.remove(taken);
    }

    private boolean isWanted(Entry file) {
        return wildcards.match(pattern, file.name())
                && !TEMPORARY.matcher(file.name()).matches();
    }
}
