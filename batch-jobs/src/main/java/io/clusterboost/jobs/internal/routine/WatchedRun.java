package io.clusterboost.jobs.internal.routine;

import io.clusterboost.jobs.RoutineRun.State;
import io.clusterboost.jobs.internal.due.JobGraph;
import io.clusterboost.jobs.internal.due.Ledger;
import io.clusterboost.jobs.internal.due.Run;
import io.clusterboost.jobs.internal.launch.LoneWatch;
import java.util.List;
import java.util.Objects;

/** A run as the watch for lost processes sees it. A change goes into the ledger. */
record WatchedRun(Run run, Ledger ledger, RunTable table) implements LoneWatch.Watched {

    static List<WatchedRun> allIn(Ledger ledger, JobGraph graph, RunTable table) {
        return ledger.open().stream()
                .filter(run -> run.launched() != null && run.state() != State.FAILED && graph.has(run.job()))
                .map(run -> new WatchedRun(run, ledger, table))
                .toList();
    }

    @Override
    public long executionId() {
        return Objects.requireNonNull(run.launched()).executionId();
    }

    @Override
    public LoneWatch.Phase phase() {
        return run.isActive() ? LoneWatch.Phase.valueOf(run.state().name()) : LoneWatch.Phase.LOST;
    }

    @Override
    public long pulse() {
        return table.pulseOf(run);
    }

    @Override
    public void raisePulse() {
        table.raisePulse(run);
    }

    @Override
    public void enter(LoneWatch.Phase phase, String note) {
        ledger.replace(run.in(State.valueOf(phase.name()), run.launched(), note));
    }
}
