package io.clusterboost.steps.internal.chunk;

import io.clusterboost.jdbc.internal.connections.ThreadRouting.Session;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Range;
import io.clusterboost.steps.Numbers;
import io.clusterboost.steps.internal.chunk.ModelDatabase.Fate;
import io.clusterboost.steps.internal.partition.Counters;
import io.clusterboost.steps.internal.partition.Partition;
import io.clusterboost.steps.internal.partition.PartitionStore;
import io.clusterboost.steps.internal.partition.PartitionTaker;
import io.clusterboost.steps.internal.partition.WorkerId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.springframework.dao.QueryTimeoutException;

/**
 * One generated run of the real workers and takes on a {@link ModelDatabase}. Before any request its sender may be
 * paused while others act, so a worker can sleep inside a transaction through its own eviction.
 */
final class History {

    private static final List<Fate> MISHAPS = List.of(Fate.REQUEST_LOST, Fate.REPLY_LOST, Fate.DELAYED);

    final Numbers source;
    final ModelDatabase database = new ModelDatabase(this::fate);
    int evictions;
    int wakeUps;

    private final Random random;
    private final List<Actor> actors = new ArrayList<>();
    private final Set<String> liveCrews = new HashSet<>();
    private long epoch = 1;
    private int depth;
    private int crews;
    private int deadlyRow;
    private boolean calm;

    History(long seed) {
        this(seed, 0);
    }

    /** With this many rows; 0 for any few. */
    History(long seed, int rows) {
        random = new Random(seed);
        source = rows > 0 ? Numbers.upTo(rows) : new Numbers(1 + random.nextInt(40), random.nextInt(10) > 0);
        for (Range range : source.plan(1 + random.nextInt(3)).ranges()) {
            int number = database.partitions.size() + 1;
            database.partitions.put(number, Partition.planned(number, epoch, range));
        }
    }

    static boolean isFilteredOut(int item) {
        return item % 7 == 0;
    }

    /** False if the step is stuck although the faults have ended. */
    boolean play() {
        for (int turn = 0; turn < 60; turn++) {
            act();
        }
        calm = true;
        for (int turn = 0; turn < 500; turn++) {
            if (database.new Session().unfinished().isEmpty()) {
                // Nothing that is still asleep or on its way may change the result.
                List.copyOf(actors).forEach(actor -> tolerating(actor::move));
                database.delayed.forEach(History::tolerating);
                return true;
            }
            tolerating(this::supervise);
            if (actors.stream().noneMatch(actor -> liveCrews.contains(actor.crew))) {
                hire();
            }
            List.copyOf(actors).forEach(actor -> tolerating(actor::move));
        }
        return false;
    }

    /** Lets one worker do everything, on a faultless network. */
    void playAlone() {
        calm = true;
        Worker worker = new Actor("crew").worker;
        while (!(worker.move() instanceof Worker.Move.Idle)) {
            // Until nothing is left to claim.
        }
    }

    /** How many workers die of this row, on a faultless network, before nothing is left to claim. */
    int deathsBy(int row) {
        calm = true;
        deadlyRow = row;
        PartitionStore store = database.new Session();
        for (int deaths = 0; ; deaths++) {
            Worker worker = new Actor("crew" + deaths).worker;
            try {
                while (!(worker.move() instanceof Worker.Move.Idle)) {
                    // Until it is idle or dead.
                }
                return deaths;
            } catch (OutOfMemoryError death) {
                store.unfinished().forEach(partition -> new PartitionTaker(store).evict(partition, true));
            }
        }
    }

    private void act() {
        int dice = random.nextInt(100);
        Actor actor = actors.isEmpty() ? null : actors.get(random.nextInt(actors.size()));
        if (actor == null || (dice < 8 && actors.size() < 5)) {
            hire();
        } else if (dice < 13) {
            // A false alarm, or a death if it never moves again.
            liveCrews.remove(actor.crew);
            actors.removeIf(each -> each.equals(actor) && random.nextBoolean());
        } else if (dice < 15) {
            epoch++;
            liveCrews.clear();
        } else if (dice < 17) {
            actor.stopping = true;
        } else if (dice < 23 && !database.delayed.isEmpty()) {
            tolerating(database.delayed.remove(random.nextInt(database.delayed.size())));
        } else if (dice < 35) {
            tolerating(this::supervise);
        } else {
            tolerating(actor::move);
        }
    }

    private void supervise() {
        PartitionStore store = database.new Session();
        PartitionTaker taker = new PartitionTaker(store);
        long own = epoch;
        taker.adoptAll(own);
        for (Partition partition : store.unfinished()) {
            if (partition.epoch() == own
                    && partition.state() == Partition.State.RUNNING
                    && !liveCrews.contains(partition.owner().crew())) {
                evictions += taker.evict(partition, true).isPresent() ? 1 : 0;
            }
            taker.take(partition, Partition::isSuspect, Partition::pardoned);
        }
    }

    private void hire() {
        Actor actor = new Actor("crew" + crews++);
        actors.add(actor);
        liveCrews.add(actor.crew);
    }

    private Fate fate() {
        if (calm) {
            return Fate.DELIVERED;
        }
        if (depth < 2 && random.nextInt(12) == 0) {
            depth++;
            for (int turns = random.nextInt(10); turns > 0; turns--) {
                act();
            }
            depth--;
        }
        return random.nextInt(12) > 0 ? Fate.DELIVERED : MISHAPS.get(random.nextInt(MISHAPS.size()));
    }

    private static void tolerating(Runnable action) {
        try {
            action.run();
        } catch (QueryTimeoutException expected) {
            // Every caller tries again later.
        }
    }

    /** A worker with its own connection and its own, erratic clock. */
    private final class Actor implements CrewSignals, ChunkWork<Integer> {

        final String crew;
        final ModelDatabase.Session session = database.new Session();
        final Worker worker;
        long clock = random.nextLong();
        boolean stopping;
        boolean paused;

        Actor(String crew) {
            this.crew = crew;
            int firstRows = random.nextBoolean() ? ChunkSizer.FIRST_ROWS : ChunkSizer.FIRST_BULK_ROWS;
            ChunkLimits limits = new ChunkLimits(random.nextInt(5), firstRows, Long.MAX_VALUE, true);
            this.worker = new Worker(
                    new WorkerId(crew, 1, crew),
                    epoch,
                    session,
                    Lookahead.NONE,
                    partition -> new ChunkLoop<>(partition, session, this, this, limits));
        }

        void move() {
            if (paused) {
                return;
            }
            paused = true;
            try {
                if (stopping) {
                    leave();
                    worker.letGo();
                } else if (worker.move() instanceof Worker.Move.Evicted) {
                    leave();
                }
            } finally {
                paused = false;
            }
        }

        private void leave() {
            actors.remove(this);
            liveCrews.remove(crew);
        }

        @Override
        public boolean stopping() {
            return stopping;
        }

        @Override
        public boolean splitWanted(int partition) {
            return random.nextInt(3) == 0;
        }

        @Override
        public void wakeIdle() {
            wakeUps++;
        }

        @Override
        public double rowsPerSecond() {
            return 0;
        }

        @Override
        public long coarseNanos() {
            clock += random.nextInt(deadlyRow > 0 ? 4_000_000 : 400_000_000);
            return clock;
        }

        /** Always sure of itself, so that only the token stands between it and a doubled row. */
        @Override
        public boolean confirmAlive() {
            return true;
        }

        @Override
        public Cursor<Integer> open(Range range) {
            return source.open("", range);
        }

        @Override
        public Optional<String> split(Range range, long keepAtLeast, long keepAtMost) {
            return source.split("", range, 1, keepAtMost);
        }

        @Override
        public Done<Integer> pass(RangeReader.Slice<Integer> offered, BooleanSupplier timeIsUp) {
            List<Integer> outputs = new ArrayList<>();
            int index = offered.from();
            while (index < offered.to()) {
                int item = offered.batch().items().get(index++);
                if (item == deadlyRow) {
                    throw new OutOfMemoryError();
                }
                if (!isFilteredOut(item)) {
                    outputs.add(item);
                }
                if (timeIsUp.getAsBoolean() && offered.endingAt(index).position() != null) {
                    break;
                }
            }
            if (!outputs.isEmpty()) {
                session.write(outputs);
            }
            RangeReader.Slice<Integer> rows = offered.endingAt(index);
            return new Done<>(rows, Counters.ofRows(rows.rows(), outputs.size(), 0, rows.progress()));
        }

        @Override
        public String streamState() {
            return null;
        }

        @Override
        public void close() {}
    }
}
