package io.clusterboost.steps.internal.chunk;

import io.clusterboost.readers.Range;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionStore;
import io.clusterboost.steps.internal.partition.PartitionTaker;
import io.clusterboost.steps.internal.partition.WorkerId;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Claims partitions and commits their chunks, one move at a time. A move that throws may be followed by another: the
 * worker then takes its partition again, because a plain read proves nothing while a commit may be pending.
 */
public final class Worker {

    /** What a move came to. */
    public sealed interface Move {
        record Worked(long rows) implements Move {}

        /** The chunk was rolled back, and the partition is taken again after the pause. */
        record RolledBack(ChunkRollback.Reason reason, Duration pause) implements Move {}

        /** No chunk can begin before more calls have answered. */
        record Waiting() implements Move {}

        record Idle() implements Move {}

        /** The manager has written this worker off. */
        record Evicted() implements Move {}
    }

    /** A database that fails over to a replica can lose a commit, but not the same one again and again. */
    private static final int MOST_LOST_COMMITS = 3;

    private final WorkerId id;
    private final long epoch;
    private final PartitionStore store;
    private final PartitionTaker taker;
    private final Lookahead ahead;
    private final Function<Partition, ChunkLoop<?>> loops;
    private @Nullable ChunkLoop<?> loop;
    /** The partition that is or may be this worker's. */
    private @Nullable Integer held;

    private boolean claimConfirmed;
    private boolean foundChanged;
    private @Nullable Range lostCommitAt;
    private int lostCommits;

    public Worker(
            WorkerId id, long epoch, PartitionStore store, Lookahead ahead, Function<Partition, ChunkLoop<?>> loops) {
        this.id = id;
        this.epoch = epoch;
        this.store = store;
        this.taker = new PartitionTaker(store);
        this.ahead = ahead;
        this.loops = loops;
    }

    public Move move() {
        if (loop != null) {
            return commitChunk(loop);
        }
        return held == null ? claim() : takeAgain(held);
    }

    public Lookahead ahead() {
        return ahead;
    }

    public int number() {
        return id.number();
    }

    /** Whether the next move runs the user's processor and writer. */
    public boolean isInChunk() {
        return loop != null;
    }

    public boolean holdsConnection() {
        return loop != null && loop.holdsConnection();
    }

    public void releaseConnection() {
        if (loop != null) {
            loop.releaseConnection();
        }
    }

    /** Frees the partition for another worker. */
    public void letGo() {
        closeLoop();
        if (held != null) {
            store.find(held).ifPresent(seen -> {
                if (taker.take(seen, now -> now.isHeldBy(id), now -> now.freed(epoch))
                        .isEmpty()) {
                    acquitIfEvicted(seen);
                }
            });
            forgetPartition();
        }
    }

    /** Ends the user's parts, and leaves the partition as it is. */
    public void closeLoop() {
        ChunkLoop<?> open = loop;
        loop = null;
        if (open != null) {
            open.close();
        }
    }

    private void forgetPartition() {
        held = null;
        ahead.drop();
    }

    private Move claim() {
        claimConfirmed = false;
        boolean contested = false;
        for (Partition free : store.claimable(epoch)) {
            held = free.number();
            Partition taken = free.takenBy(id);
            if (store.replace(free, taken)) {
                return begin(taken);
            }
            forgetPartition();
            contested = true;
        }
        return contested ? new Move.Worked(0) : new Move.Idle();
    }

    private Move takeAgain(int number) {
        Optional<PartitionTaker.Taken> taken = store.find(number)
                .flatMap(seen -> taker.take(
                        seen,
                        // Taking a free row also rules out a claim of ours that is still on its way.
                        now -> now.isHeldBy(id) || (!claimConfirmed && now.isClaimable(epoch)),
                        now -> now.takenBy(id)));
        boolean changed = foundChanged;
        foundChanged = false;
        if (taken.isPresent()) {
            if (changed) {
                countLostCommit(taken.get().after());
            }
            return begin(taken.get().after());
        }
        boolean evicted = store.find(number).map(this::acquitIfEvicted).orElse(true);
        forgetPartition();
        return evicted ? new Move.Evicted() : new Move.Worked(0);
    }

    /** The row was not as this worker left it, and yet nobody else has taken it: its last commit did not hold. */
    private void countLostCommit(Partition partition) {
        Range ahead = partition.checkpoint().range();
        lostCommits = ahead.equals(lostCommitAt) ? lostCommits + 1 : 1;
        lostCommitAt = ahead;
        if (lostCommits >= MOST_LOST_COMMITS) {
            throw new IllegalStateException(("The database keeps rolling back the chunk after row %d of partition %d as"
                            + " it commits. PostgreSQL does that when a processor, writer or listener catches the"
                            + " exception of a failed statement. Let that exception pass.")
                    .formatted(partition.checkpoint().tally().read(), partition.number()));
        }
    }

    private boolean acquitIfEvicted(Partition now) {
        boolean evicted = claimConfirmed && !id.equals(now.owner());
        if (evicted) {
            store.acquit(now.number());
        }
        return evicted;
    }

    private Move begin(Partition taken) {
        claimConfirmed = true;
        loop = loops.apply(taken);
        return new Move.Worked(0);
    }

    private Move commitChunk(ChunkLoop<?> current) {
        long rows;
        try {
            if (!current.prepare()) {
                return new Move.Waiting();
            }
            rows = current.commitChunk();
        } catch (ChunkRollback rollback) {
            closeLoop();
            foundChanged = rollback.reason() == ChunkRollback.Reason.PARTITION_CHANGED;
            return new Move.RolledBack(rollback.reason(), rollback.pause());
        } catch (RuntimeException | Error failure) {
            try {
                closeLoop();
            } catch (RuntimeException alsoClosing) {
                failure.addSuppressed(alsoClosing);
            }
            throw failure;
        }
        if (current.partition().state() == Partition.State.DONE) {
            forgetPartition();
            closeLoop();
        }
        return new Move.Worked(rows);
    }
}
