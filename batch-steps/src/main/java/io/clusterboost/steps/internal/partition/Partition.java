package io.clusterboost.steps.internal.partition;

import io.clusterboost.readers.Range;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@code cb_partition}, and every change that can be made to it. A change is stored only if the row still
 * has the token and revision that it was derived from.
 *
 * @param parent the partition that it was split from; 0 if it was planned
 * @param epoch the id of the step execution whose workers may take it
 * @param token raised whenever the partition is taken, freed or split
 * @param revision raised by every change, so it also stands for the position that a chunk started from
 * @param deaths how many owners in a row were lost before {@code suspectUntil} rows were read
 */
public record Partition(
        int number,
        int parent,
        State state,
        long epoch,
        long token,
        long revision,
        @Nullable WorkerId owner,
        int deaths,
        long suspectUntil,
        Checkpoint checkpoint) {

    public enum State {
        FREE,
        RUNNING,
        DONE
    }

    static final int FATAL_DEATHS = 2;

    public static Partition planned(int number, long epoch, Range range) {
        return new Partition(number, 0, State.FREE, epoch, 0, 0, null, 0, 0, Checkpoint.atStartOf(range));
    }

    public static Counters sumOf(List<Partition> partitions) {
        return partitions.stream().map(each -> each.checkpoint().tally()).reduce(Counters.ZERO, Counters::plus);
    }

    /**
     * A split takes the end of a range, so its rows follow its parent's and precede those of the parent's earlier
     * splits.
     */
    public static List<Partition> inOrderOfInput(List<Partition> all) {
        Map<Integer, List<Partition>> byParent = all.stream()
                .sorted(Comparator.comparingInt(Partition::number))
                .collect(Collectors.groupingBy(Partition::parent));
        List<Partition> ordered = new ArrayList<>();
        Deque<Partition> waiting = new ArrayDeque<>(byParent.getOrDefault(0, List.of()));
        while (!waiting.isEmpty()) {
            Partition next = waiting.pop();
            ordered.add(next);
            byParent.getOrDefault(next.number(), List.of()).forEach(waiting::push);
        }
        return ordered;
    }

    /** The free partition that gets this one's rows after the position. */
    public Partition splitOff(int newNumber, String position) {
        Checkpoint rest =
                Checkpoint.atStartOf(new Range(position, checkpoint.range().through()));
        return new Partition(newNumber, number, State.FREE, epoch, 0, 0, null, 0, 0, rest);
    }

    public boolean isClaimable(long byEpoch) {
        return state == State.FREE && epoch == byEpoch && !isSuspect();
    }

    public boolean isSuspect() {
        return state == State.FREE && deaths >= FATAL_DEATHS;
    }

    /** Whether the rows that were under way at the last death are still ahead. A split would lose track of them. */
    public boolean isOnProbation() {
        return deaths > 0 && checkpoint.tally().read() < suspectUntil;
    }

    public boolean isHeldBy(WorkerId worker) {
        return state == State.RUNNING && worker.equals(owner);
    }

    public Partition takenBy(WorkerId worker) {
        return taken(State.RUNNING, epoch, worker, deaths, suspectUntil, checkpoint);
    }

    /** Free, with no blame on the partition. */
    public Partition freed(long forEpoch) {
        return taken(State.FREE, forEpoch, null, deaths, suspectUntil, checkpoint);
    }

    /**
     * Free after its owner vanished. Chunks start small after a takeover, so a commit alone proves nothing: progress
     * means getting past the chunk that was under way at the last death.
     */
    public Partition orphaned(long forEpoch) {
        long read = checkpoint.tally().read();
        return read < suspectUntil
                ? taken(State.FREE, forEpoch, null, deaths + 1, suspectUntil, checkpoint)
                : taken(State.FREE, forEpoch, null, 1, read + checkpoint.nextChunkRows(), checkpoint);
    }

    /** Free and without a record, so that a restart by hand tries again. */
    public Partition pardoned() {
        return taken(State.FREE, epoch, null, 0, 0, checkpoint);
    }

    public Partition shrunkTo(String position) {
        return taken(state, epoch, owner, deaths, suspectUntil, checkpoint.endingAt(position));
    }

    public Partition advancedTo(Checkpoint reached, boolean done) {
        State next = done ? State.DONE : State.RUNNING;
        return new Partition(number, parent, next, epoch, token, revision + 1, owner, deaths, suspectUntil, reached);
    }

    private Partition taken(
            State next, long nextEpoch, @Nullable WorkerId by, int nextDeaths, long until, Checkpoint at) {
        return new Partition(number, parent, next, nextEpoch, token + 1, revision + 1, by, nextDeaths, until, at);
    }
}
