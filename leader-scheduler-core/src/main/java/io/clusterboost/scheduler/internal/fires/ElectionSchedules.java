package io.clusterboost.scheduler.internal.fires;

import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.scheduler.ClusterSchedules;
import io.clusterboost.scheduler.LeaderElection;
import io.clusterboost.scheduler.internal.store.FireStore;
import io.clusterboost.scheduler.internal.store.MemoryStore;
import io.clusterboost.scheduler.internal.store.NodeId;
import io.clusterboost.scheduler.internal.timetable.TaskSpec;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.ScheduledFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/** Holds the tasks of one election, and runs the threads that fire them. Thread-safe. */
public final class ElectionSchedules extends AbstractScheduleManager implements ClusterSchedules {

    private static final Log log = LogFactory.getLog(ElectionSchedules.class);

    /** How long all tasks wait for the timetable of one. */
    private static final Duration PATIENCE = Duration.ofMillis(200);

    private final LeaderElection election;
    private final String name;
    private final FireStore store;
    private final TaskRegistry tasks = new TaskRegistry();
    private final Loop loop = new Loop("leader-scheduler", this::step);
    private final Dispatcher dispatcher;
    private final Controls controls;
    private final Watchdog watchdog;
    private final Loop watch;

    public ElectionSchedules(LeaderElection election, String name, NodeId node, FireStore store) {
        this.name = name;
        this.election = election;
        this.store = store;
        TimetableCalls timetables = new TimetableCalls(store::now, PATIENCE, loop::wake);
        this.dispatcher = new Dispatcher(election, node, store, tasks.byKey(), timetables, loop::wake);
        this.watchdog = new Watchdog(election, dispatcher::settle, System::nanoTime);
        this.watch = new Loop("leader-watchdog", watchdog::round);
        this.controls = new Controls(store, tasks, timetables, () -> {
            dispatcher.view().invalidate();
            loop.wake();
        });
    }

    /** The election's own, else new ones that the caller must {@link #release()}. */
    public static ElectionSchedules of(LeaderElection election) {
        return election.getSchedules().map(ElectionSchedules.class::cast).orElseGet(() -> {
            log.warn(election.getClass().getName() + " has no store for fires. Tasks follow its leadership,"
                    + " but nothing is caught up after a failover, and a pause holds on one node only.");
            ElectionSchedules local = new ElectionSchedules(
                    election, "application", NodeId.fresh(election.getNodeName()), new MemoryStore(election));
            local.setCandidate(true);
            return local;
        });
    }

    public static Stream<ElectionSchedules> behind(AbstractScheduleManager manager) {
        return manager.targets().stream();
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public String getNodeName() {
        return election.getNodeName();
    }

    @Override
    protected List<ElectionSchedules> targets() {
        return List.of(this);
    }

    public Controls controls() {
        return controls;
    }

    LeaderElection election() {
        return election;
    }

    public TaskRegistry tasks() {
        return tasks;
    }

    public Watchdog watchdog() {
        return watchdog;
    }

    public FireStore store() {
        return store;
    }

    /** Whether this node leads a cluster that was not paused a second ago. Mostly answers from memory. */
    public boolean leadsUnpaused() {
        OptionalLong term = election.getTerm();
        return term.isPresent()
                && dispatcher
                                .view()
                                .pausedUntil(term.getAsLong())
                                .orElseGet(() -> store.control().pausedUntil())
                        <= store.now();
    }

    public List<Ticket.Running> runs() {
        return dispatcher.runs();
    }

    /** Only a candidate asks a leader to make way. Even one with no task must follow the store, to hear of that. */
    public void setCandidate(boolean candidate) {
        dispatcher.offer().setCandidate(candidate);
        loop.start();
        watch.start();
    }

    public boolean isCandidate() {
        return dispatcher.offer().isCandidate();
    }

    /** The listener must not wait. It is called on the leader when a term begins, and when any node has changed something. */
    public void onReload(Runnable listener) {
        dispatcher.view().onReload(listener);
    }

    /** The listener must not wait. It is called on the node whose run has failed. */
    public void onFailure(Consumer<TaskFailure> listener) {
        dispatcher.claims().onFailure(listener);
    }

    public ScheduledFuture<?> add(TaskSpec spec, Launcher launcher) {
        LocalTask task = new LocalTask(spec, launcher, store.now());
        add(task);
        return task.future;
    }

    public void add(LocalTask task) {
        tasks.add(task);
        loop.start();
        loop.wake();
    }

    public void leadershipChanged() {
        dispatcher.leadershipChanged();
        loop.wake();
    }

    public void flush() {
        try {
            dispatcher.flush();
        } catch (DataAccessException failure) {
            log.warn("Could not record the latest runs in the store: " + failure);
        }
    }

    public void close() {
        watch.close();
        loop.close();
        flush();
    }

    /** Closes these schedules unless their election will. */
    public void release() {
        if (store instanceof MemoryStore) {
            close();
        }
    }

    private Duration step() {
        tasks.removeExpired(store.now());
        return watchdog.watch(dispatcher::step);
    }
}
