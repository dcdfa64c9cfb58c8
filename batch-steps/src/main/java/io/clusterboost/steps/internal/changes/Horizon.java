package io.clusterboost.steps.internal.changes;

import static java.util.stream.Collectors.joining;

import io.clusterboost.jdbc.internal.dialect.Activity;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How far a source's changes are known to have been read.
 *
 * @param mark null before the first change
 * @param waiting later times, oldest first, each of which can be the mark once its transactions have ended
 */
record Horizon(@Nullable Instant mark, List<Activity.Look> waiting) {

    private static final int MOST_WAITING = 8;

    /** What holds once everything from the mark on has been read, in a read that begins after this look. */
    Horizon after(Activity.Look now) {
        Instant reached = mark;
        List<Activity.Look> left = new ArrayList<>();
        for (Activity.Look look :
                Stream.concat(waiting.stream(), Stream.of(now)).toList()) {
            if (!now.open().contains(Activity.UNNAMED) && Collections.disjoint(look.open(), now.open())) {
                reached = look.time();
                left.clear();
            } else {
                left.add(look);
            }
        }
        if (left.size() > MOST_WAITING) {
            left.remove(1);
        }
        return new Horizon(reached, left);
    }

    String waitingText() {
        return waiting.stream()
                .map(look -> look.time()
                        + look.open().stream().map(name -> " " + name).collect(joining()))
                .collect(joining("\n"));
    }

    static Horizon of(@Nullable Long markMillis, String waitingText) {
        return new Horizon(
                markMillis == null ? null : Instant.ofEpochMilli(markMillis),
                waitingText
                        .lines()
                        .map(line -> List.of(line.split(" ", -1)))
                        .map(words -> new Activity.Look(
                                Instant.parse(words.get(0)), Set.copyOf(words.subList(1, words.size()))))
                        .toList());
    }

    @Nullable
    Long markMillis() {
        return mark == null ? null : mark.toEpochMilli();
    }
}
