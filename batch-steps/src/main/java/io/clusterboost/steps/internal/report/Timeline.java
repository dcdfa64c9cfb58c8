package io.clusterboost.steps.internal.report;

import io.clusterboost.steps.StepRun.Began;
import io.clusterboost.steps.StepRun.Ended;
import io.clusterboost.steps.StepRun.Span;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.WorkerId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Works out who held which partition when, from the rows as the manager sees them again and again. */
final class Timeline {

    static final int MOST_SPANS = 300;

    private final long epoch;
    private final List<Span> spans;
    private final Map<Integer, Integer> latest = new HashMap<>();
    private final Map<Integer, WorkerId> holders = new HashMap<>();
    private final Set<Integer> leftOut = new HashSet<>();

    /** Partitions whose holders ended with the last manager. Their job was resumed, which is no takeover of each. */
    private final Set<Integer> endedWithManager = new HashSet<>();

    /** @param earlier the spans of earlier executions; one that still runs lost its manager */
    Timeline(long epoch, List<Span> earlier) {
        this.epoch = epoch;
        this.spans = new ArrayList<>(earlier);
        for (int index = 0; index < spans.size(); index++) {
            latest.put(spans.get(index).partition(), index);
        }
        latest.forEach((partition, index) -> {
            if (spans.get(index).ended() == Ended.RUNNING) {
                endedWithManager.add(partition);
            }
        });
        endedWithManager.forEach(this::lost);
    }

    List<Span> spans() {
        return spans;
    }

    int leftOut() {
        return leftOut.size();
    }

    void lost(int partition) {
        holders.remove(partition);
        Integer index = latest.get(partition);
        if (index != null && spans.get(index).ended() == Ended.RUNNING) {
            Span span = spans.get(index);
            spans.set(index, reaching(span, span.end(), 0, Ended.LOST));
        }
    }

    void observe(List<Partition> partitions, long now) {
        partitions.forEach(partition -> observe(partition, now));
    }

    private void observe(Partition partition, long now) {
        WorkerId owner = partition.owner();
        Integer index = latest.get(partition.number());
        Span last = index == null ? null : spans.get(index);
        if (index != null && last != null) {
            if (last.ended() == Ended.DONE) {
                return;
            }
            boolean same =
                    owner != null && (owner.equals(holders.get(partition.number())) || partition.epoch() < epoch);
            Ended ended = same ? stateOf(partition) : last.ended() == Ended.RUNNING ? Ended.RELEASED : last.ended();
            long end = last.ended() == Ended.RUNNING ? Math.max(last.end(), now) : last.end();
            spans.set(index, reaching(last, end, same || owner == null ? newRows(partition, last.node()) : 0, ended));
            if (same) {
                return;
            }
            holders.remove(partition.number());
        }
        if (owner != null) {
            begin(partition, owner, last, now);
        }
    }

    private void begin(Partition partition, WorkerId owner, @Nullable Span last, long now) {
        if (spans.size() >= MOST_SPANS) {
            leftOut.add(partition.number());
            return;
        }
        Began began = partition.parent() == 0 ? Began.FIRST : Began.SPLIT;
        // A quick partition may be over before the manager first sees it taken.
        long start = now
                - TimeUnit.NANOSECONDS.toMillis(partition.checkpoint().tally().nanos());
        if (last != null) {
            boolean resumed = endedWithManager.remove(partition.number());
            began = last.ended() == Ended.LOST && !resumed ? Began.TAKEOVER : Began.RESUMED;
            start = now;
        }
        long rows = newRows(partition, owner.node());
        holders.put(partition.number(), owner);
        latest.put(partition.number(), spans.size());
        spans.add(new Span(
                partition.number(), partition.parent(), owner.node(), start, now, rows, began, stateOf(partition)));
    }

    private static Ended stateOf(Partition partition) {
        return partition.state() == Partition.State.DONE ? Ended.DONE : Ended.RUNNING;
    }

    /** What the node has committed in this partition that no span has yet. */
    private long newRows(Partition partition, String node) {
        return partition.checkpoint().rowsByNode().getOrDefault(node, 0L)
                - spans.stream()
                        .filter(span -> span.partition() == partition.number()
                                && span.node().equals(node))
                        .mapToLong(Span::rows)
                        .sum();
    }

    private static Span reaching(Span span, long end, long moreRows, Ended ended) {
        return new Span(
                span.partition(),
                span.splitFrom(),
                span.node(),
                span.start(),
                end,
                span.rows() + moreRows,
                span.began(),
                ended);
    }
}
