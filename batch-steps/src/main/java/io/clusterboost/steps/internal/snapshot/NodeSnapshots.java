package io.clusterboost.steps.internal.snapshot;

import io.clusterboost.jdbc.internal.connections.SideConnections;
import io.clusterboost.jdbc.internal.snapshot.Snapshot;
import io.clusterboost.jdbc.internal.snapshot.SnapshotSite;
import io.clusterboost.steps.internal.definition.BoundStep;
import io.clusterboost.steps.internal.partition.RunStore;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import javax.sql.DataSource;
import org.apache.commons.logging.LogFactory;

/** The snapshots that this node's managers and crews use. Thread-safe. */
public final class NodeSnapshots implements AutoCloseable {

    /** How long a snapshot waits here for a step whose manager may have been lost. */
    private static final Duration AWAITING_MANAGER = Duration.ofSeconds(30);

    private final SideConnections side;
    private final WorkTables workTables;
    private final Map<Snapshot, Integer> users = new HashMap<>();

    /** @param spare how many connections a data source can do without */
    public NodeSnapshots(ToIntFunction<DataSource> spare) {
        this.side = new SideConnections(spare);
        this.workTables = new WorkTables();
    }

    /** A crew's use of its run's snapshot, if that has one. */
    public static final class Use implements AutoCloseable {

        private final BoundStep<?, ?> step;
        private final Runnable leave;

        private Use(BoundStep<?, ?> step, Runnable leave) {
            this.step = step;
            this.leave = leave;
        }

        /** The step with its source at the run's point in time. */
        public BoundStep<?, ?> step() {
            return step;
        }

        @Override
        public void close() {
            leave.run();
        }
    }

    /**
     * Empty if the run has a snapshot that this node cannot read.
     *
     * @param allRead whether the run has no more rows to read
     */
    public Optional<Use> join(BoundStep<?, ?> step, RunStore.StoredPlan plan, BooleanSupplier allRead) {
        String name = SnapshotFacts.in(plan.facts()).name();
        if (name.isEmpty()) {
            return Optional.of(new Use(step, () -> {}));
        }
        return enter(
                        name,
                        () -> step.source().traits().snapshots().flatMap(traits -> traits.site(plan.settings(), side)))
                .map(snapshot -> new Use(at(step, snapshot), () -> {
                    if (leave(snapshot) && isKnown(allRead)) {
                        snapshot.close();
                    }
                }));
    }

    private static boolean isKnown(BooleanSupplier fact) {
        try {
            return fact.getAsBoolean();
        } catch (RuntimeException outage) {
            LogFactory.getLog(NodeSnapshots.class).debug("A snapshot is kept for a while", outage);
            return false;
        }
    }

    static <I, O> BoundStep<I, O> at(BoundStep<I, O> step, Snapshot snapshot) {
        return step.withSource(step.source().traits().snapshots().orElseThrow().at(snapshot));
    }

    /** Empty if neither this node nor any other holds it. */
    Optional<Snapshot> enter(String name, Supplier<Optional<SnapshotSite>> site) {
        return enterKnown(name)
                .or(() -> site.get().flatMap(found -> found.find(name)).map(this::enter));
    }

    /** One that a manager still uses is given even if it is lost, so that its workers find that out. */
    private synchronized Optional<Snapshot> enterKnown(String name) {
        forgetClosed();
        return users.keySet().stream()
                .filter(snapshot -> snapshot.name().equals(name))
                .findFirst()
                .map(this::enter);
    }

    synchronized Snapshot enter(Snapshot snapshot) {
        forgetClosed();
        users.merge(snapshot, 1, Integer::sum);
        snapshot.keep();
        return snapshot;
    }

    /** True if nobody on this node uses it any more. */
    synchronized boolean leave(Snapshot snapshot) {
        boolean unused = users.merge(snapshot, -1, Integer::sum) == 0;
        if (unused) {
            snapshot.closeIn(AWAITING_MANAGER);
        }
        return unused;
    }

    private void forgetClosed() {
        users.entrySet()
                .removeIf(entry -> entry.getValue() == 0 && entry.getKey().isClosed());
    }

    SideConnections side() {
        return side;
    }

    public WorkTables workTables() {
        return workTables;
    }

    @Override
    public void close() {
        List<Snapshot> all;
        synchronized (this) {
            all = List.copyOf(users.keySet());
        }
        all.forEach(Snapshot::close);
        side.close();
    }
}
