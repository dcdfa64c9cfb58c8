package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.Outcome;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.Ledger;
import io.clusterboost.scheduler.internal.store.MemoryStore;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.store.TaskKeys;
import io.clusterboost.scheduler.internal.store.TaskRecord;
import io.clusterboost.scheduler.internal.timetable.TaskOptions;
import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import io.clusterboost.scheduler.internal.timetable.Timetable;
import io.clusterboost.scheduler.internal.timetable.TriggerTimetable;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.scheduling.support.CronTrigger;

/** Dispatchers on one store in memory, with time, leadership and faults driven by hand. */
public final class Simulation {

    public static final long START = 1_000_000_000;
    public static final TaskOptions DEFAULTS = new TaskOptions("", Duration.ofMinutes(10), false, false);

    enum Fault {
        NONE,
        REQUEST_LOST,
        REPLY_LOST,
        /** The write passes the fence, the caller gives up, and it commits at {@link #deliverDelayed()}. */
        DELAYED
    }

    /** Times count from {@link #START}. */
    public record Started(String node, long scheduled, long at) {}

    public final List<Started> started = new ArrayList<>();

    /** As {@code name@instant}, without the schedule. */
    final List<String> fires = new ArrayList<>();

    public long now = START;
    TimetableCalls timetables = new TimetableCalls(() -> now, Duration.ofMinutes(1), () -> {});
    Fault nextClaim = Fault.NONE;

    /** How often a leader has made way of its own accord. The next live node then leads. */
    int handovers;

    private final List<Node> nodes = new ArrayList<>();
    private final List<Runnable> delayed = new ArrayList<>();
    private final FireStore memory = new MemoryStore(new Node("none"));
    private final FireStore store = new FaultyStore();
    private final Ledger operator = new Ledger(store);
    private long term;

    public static TaskSpec cron(String name, String expression) {
        return TaskSpec.exclusive(
                name, TriggerTimetable.of(new CronTrigger(expression), Clock.systemUTC(), ""), DEFAULTS);
    }

    public Node join(String name, Timetable timetable, TaskOptions options) {
        return candidate(name, TaskSpec.exclusive("task", timetable, options));
    }

    Node candidate(String name, TaskSpec... specs) {
        Node node = new Node(name);
        Map<String, LocalTask> tasks = new HashMap<>();
        for (TaskSpec spec : specs) {
            node.task = new LocalTask(spec, node.pool::add, now);
            tasks.put(node.task.key, node.task);
        }
        node.dispatcher = new Dispatcher(node, node.id, store, tasks, timetables, () -> {});
        node.dispatcher.offer().setCandidate(true);
        nodes.add(node);
        return node;
    }

    /** The node must be told separately, or it goes on believing in its term. */
    public void elect(Node leader) {
        leader.term = OptionalLong.of(++term);
    }

    public void handOver(Node leader) {
        nodes.forEach(Node::relinquishLeadership);
        elect(leader);
    }

    public void run(long millis) {
        for (long end = now + millis; now < end; ) {
            now += 100;
            List.copyOf(nodes).forEach(Node::work);
        }
    }

    /** Leaps from each next fire of a leader with one task to the following one. */
    public void leapTo(long end, Node leader) {
        for (int leaps = 0; leaps < 10_000; leaps++) {
            leader.work();
            leader.work();
            if (now >= end) {
                return;
            }
            now = Math.max(now, Math.min(end, leader.task.next));
        }
        throw new AssertionError("The schedule is stuck at " + Instant.ofEpochMilli(now));
    }

    void deliverDelayed() {
        delayed.forEach(Runnable::run);
        delayed.clear();
    }

    void pauseUntil(long time) {
        operator.editPause(earlier -> time);
    }

    void edit(UnaryOperator<TaskRecord> change) {
        operator.edit(Map.of(nodes.get(0).task.key, row -> change.apply(row.record())));
        operator.notifyLeader();
    }

    public TaskRecord record() {
        operator.readAll();
        return operator.row(nodes.get(0).task.key).record();
    }

    List<String> offers() {
        operator.readAll();
        return operator.offers().stream().map(offer -> offer.node().name()).toList();
    }

    public List<Long> instants() {
        return started.stream().map(Started::scheduled).toList();
    }

    public final class Node implements LeaderElection {

        final NodeId id;
        final Queue<Ticket> pool = new ConcurrentLinkedQueue<>();
        public LocalTask task;
        Dispatcher dispatcher;
        public boolean alive = true;
        boolean electable = true;
        boolean poolBusy;

        /** Runs once, inside the next run. The run lasts for as long as this drives the simulation. */
        public Runnable duringNextRun = () -> {};

        int interruptions;
        private volatile OptionalLong term = OptionalLong.empty();

        Node(String name) {
            this.id = new NodeId(name);
        }

        public void work() {
            for (int round = 0; round < 3 && alive; round++) {
                boolean led = isLeader();
                try {
                    dispatcher.step();
                } catch (DataAccessException outage) {
                    return;
                }
                if (led && !isLeader()) {
                    handovers++;
                    dispatcher.flush();
                    List<Node> live = nodes.stream()
                            .filter(node -> node.alive && node.electable)
                            .toList();
                    elect(live.get((live.indexOf(this) + 1) % live.size()));
                }
                if (!poolBusy && !pool.isEmpty()) {
                    redeem(pool.remove());
                }
            }
        }

        void redeem(Ticket ticket) {
            ticket.redeem(
                    fire -> {
                        started.add(new Started(id.name(), fire.scheduledAt().toEpochMilli() - START, now - START));
                        fires.add(TaskKeys.family(fire.taskName()) + "@"
                                + (fire.scheduledAt().toEpochMilli() - START));
                        Runnable during = duringNextRun;
                        duringNextRun = () -> {};
                        during.run();
                        return Outcome.SUCCEEDED;
                    },
                    () -> interruptions++);
        }

        @Override
        public String getNodeName() {
            return id.name();
        }

        @Override
        public OptionalLong getTerm() {
            return term;
        }

        @Override
        public void relinquishLeadership() {
            term = OptionalLong.empty();
        }

        @Override
        public Map<String, Boolean> getParticipants() {
            return Map.of(id.name(), isLeader());
        }
    }

    private final class FaultyStore implements FireStore {

        @Override
        public boolean write(List<Entry> entries, Fence fence) {
            boolean current = fence == null || fence.term() == term;
            Fault fault = Fault.NONE;
            if (fence != null && TaskRecord.parse(entries.get(0).text()).isRunning()) {
                fault = nextClaim;
                nextClaim = Fault.NONE;
            }
            if (fault == Fault.NONE) {
                return current && memory.write(entries, fence);
            }
            if (current && fault == Fault.REPLY_LOST) {
                memory.write(entries, fence);
            } else if (current && fault == Fault.DELAYED) {
                delayed.add(() -> memory.write(entries, null));
            }
            throw new DataAccessResourceFailureException(fault.name());
        }

        @Override
        public long now() {
            return now;
        }

        @Override
        public Control control() {
            return memory.control();
        }

        @Override
        public boolean replace(Control next) {
            return memory.replace(next);
        }

        @Override
        public List<Entry> readAll() {
            return memory.readAll();
        }

        @Override
        public List<Entry> read(List<String> keys) {
            return memory.read(keys);
        }

        @Override
        public void delete(Entry entry) {
            memory.delete(entry);
        }

        @Override
        public Set<NodeId> liveNodes() {
            return nodes.stream()
                    .filter(node -> node.alive)
                    .map(node -> node.id)
                    .collect(Collectors.toSet());
        }
    }
}
