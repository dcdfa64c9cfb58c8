package io.clusterboost.scheduler;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ScheduledFuture;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;
import org.springframework.util.Assert;

/** The per-cluster tasks of one election, whichever scheduler they came from, and their controls. Thread-safe. */
public final class ClusterSchedules implements ScheduleManager {

    private static final Log log = LogFactory.getLog(ClusterSchedules.class);

    private final LeaderElection election;
    private final String name;
    private final FireStore store;
    private final TaskRegistry tasks = new TaskRegistry();
    private final Loop loop = new Loop("leader-scheduler", this::step);
    private final Dispatcher dispatcher;

    ClusterSchedules(LeaderElection election, String name, NodeId node, FireStore store) {
        this.name = name;
        this.election = election;
        this.store = store;
        this.dispatcher = new Dispatcher(election, node, store, tasks.byKey(), loop::wake);
    }

    /** The election's own, else new ones that the caller must {@link #release()}. */
    static ClusterSchedules of(LeaderElection election) {
        return election.getSchedules().orElseGet(() -> {
            log.warn(election.getClass().getName() + " has no store for fires. Tasks follow its leadership,"
                    + " but nothing is caught up after a failover, and a pause holds on one node only.");
            ClusterSchedules local = new ClusterSchedules(
                    election, "application", NodeId.fresh(election.getNodeName()), new MemoryStore(election));
            local.setCandidate(true);
            return local;
        });
    }

    /** The name of the election, which tells applications on one store apart. */
    public String getName() {
        return name;
    }

    /** This node's key in {@link #getParticipants()}. */
    public String getNodeName() {
        return election.getNodeName();
    }

    @Override
    public void pause() {
        editPause(earlier -> Timetable.NEVER);
    }

    @Override
    public void pause(Duration length) {
        Assert.isTrue(
                length.compareTo(Duration.ZERO) > 0 && length.toDays() < 36_500,
                () -> "A pause must be longer than zero and shorter than a century, not " + length);
        editPause(earlier -> store.now() + length.toMillis());
    }

    @Override
    public void resume() {
        editPause(this::endedByNow);
    }

    @Override
    public boolean isPaused() {
        return store.control().pausedUntil() > store.now();
    }

    @Override
    public void relinquishLeadership() {
        election.relinquishLeadership();
    }

    @Override
    public boolean isLeader() {
        return election.isLeader();
    }

    @Override
    public Map<String, Boolean> getParticipants() {
        return election.getParticipants();
    }

    @Override
    public List<TaskStatus> getTasks() {
        return Stream.concat(
                        statuses(tasks.byKey().values()).values().stream(),
                        tasks.perNode().stream()
                                .map(task -> new TaskStatus(task, TaskStatus.Scope.PER_NODE, false, null, null)))
                .sorted(Comparator.comparing(TaskStatus::name))
                .toList();
    }

    @Override
    public void pause(String task) {
        edit(withSiblings(task), record -> record.withPausedUntil(Timetable.NEVER));
    }

    @Override
    public void resume(String task) {
        edit(withSiblings(task), record -> record.withPausedUntil(endedByNow(record.pausedUntil())));
    }

    @Override
    public void runNow(String task) {
        LocalTask once = Collections.min(known(task), Comparator.comparing(each -> each.name));
        edit(List.of(once.key), record -> record.withRequested(store.now()));
    }

    LeaderElection election() {
        return election;
    }

    TaskRegistry tasks() {
        return tasks;
    }

    FireStore store() {
        return store;
    }

    Map<LocalTask, TaskStatus> statuses(Collection<LocalTask> wanted) {

        long pausedUntil = store.control().pausedUntil();
        Ledger ledger = new Ledger(store);
        ledger.readAll();
        return wanted.stream()
                .collect(Collectors.toMap(
                        task -> task,
                        task -> TaskStatus.of(task, ledger.row(task.key).record(), pausedUntil, store.now())));
    }

    /** Whether this node leads a cluster that was not paused a second ago. Mostly answers from memory. */
    boolean leadsUnpaused() {
        OptionalLong term = election.getTerm();
        return term.isPresent()
                && dispatcher
                                .view()
                                .pausedUntil(term.getAsLong())
                                .orElseGet(() -> store.control().pausedUntil())
                        <= store.now();
    }

    List<Ticket.Running> runs() {
        return dispatcher.runs();
    }

    /** Only a candidate asks a leader to make way. Even one with no task must follow the store, to hear of that. */
    void setCandidate(boolean candidate) {
        dispatcher.roster().setCandidate(candidate);
        loop.start();
    }

    boolean isCandidate() {
        return dispatcher.roster().isCandidate();
    }

    /** The listener must not wait. It is called on the leader when a term begins, and when any node has changed something. */
    void onReload(Runnable listener) {
        dispatcher.view().onReload(listener);
    }

    ScheduledFuture<?> add(TaskSpec spec, Launcher launcher) {
        LocalTask task = new LocalTask(spec, launcher, store.now());
        add(task);
        return task.future;
    }

    void add(LocalTask task) {
        tasks.add(task);
        loop.start();
        loop.wake();
    }

    void leadershipChanged() {
        dispatcher.leadershipChanged();
        loop.wake();
    }

    void flush() {
        try {
            dispatcher.flush();
        } catch (DataAccessException failure) {
            log.warn("Could not record the latest runs in the store: " + failure);
        }
    }

    void close() {
        loop.close();
        flush();
    }

    /** Closes these schedules unless their election will. */
    void release() {
        if (store instanceof MemoryStore) {
            close();
        }
    }

    private Duration step() {
        tasks.removeExpired(store.now());
        return dispatcher.step();
    }

    private long endedByNow(long pausedUntil) {
        return Math.min(pausedUntil, store.now());
    }

    private List<LocalTask> known(String task) {
        List<LocalTask> found = tasks.named(task);
        Assert.notEmpty(found, () -> "No per-cluster task is named '" + task + "' on this node");
        return found;
    }

    /** A pause also holds for the task's schedules in other releases, which may lead now or after a rollback. */
    private List<String> withSiblings(String task) {
        List<String> keys = known(task).stream().map(each -> each.key).toList();
        Ledger ledger = new Ledger(store);
        ledger.readAll();
        List<String> siblings =
                ledger.foreign(tasks.byKey().keySet()).getOrDefault(TaskKeys.family(keys.get(0)), List.of());
        return Stream.concat(keys.stream(), siblings.stream()).toList();
    }

    private void edit(List<String> keys, UnaryOperator<TaskRecord> change) {
        Ledger ledger = new Ledger(store);
        keys.forEach(key -> ledger.edit(Map.of(key, row -> change.apply(row.record()))));
        editPause(LongUnaryOperator.identity());
    }

    private void editPause(LongUnaryOperator pausedUntil) {
        new Ledger(store).editPause(pausedUntil);
        dispatcher.view().invalidate();
        loop.wake();
    }
}
