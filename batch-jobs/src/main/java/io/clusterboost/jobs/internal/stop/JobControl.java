package io.clusterboost.jobs.internal.stop;

import io.clusterboost.jobs.JobRefusedException;
import io.clusterboost.jobs.JobRefusedException.Reason;
import io.clusterboost.jobs.internal.find.BatchTables;
import io.clusterboost.jobs.internal.find.JobHistory;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.launch.JobExecutionAlreadyRunningException;
import org.springframework.batch.core.launch.JobExecutionNotRunningException;
import org.springframework.batch.core.launch.JobOperator;

/** Stops, abandons and recovers executions, wherever they run. */
public record JobControl(
        Supplier<JobOperator> operator,
        BatchTables tables,
        LocalStops local,
        Owners owners,
        Consumer<JobExecution> onRecovered) {

    /** The stock operator stores STOPPED while the steps still run, and a restart would then run beside them. */
    public void stop(long id) {
        JobExecution execution = tables.load(id);
        if (owners.isClustered()) {
            try {
                operator.get().stop(execution);
                return;
            } catch (JobExecutionNotRunningException ended) {
                requireStopping(id);
            }
        } else if (move(id, Set.of(BatchStatus.STARTING, BatchStatus.STARTED), BatchStatus.STOPPING)) {
            local.signal(id);
        } else {
            requireStopping(id);
        }
    }

    public void abandon(long id) {
        JobExecution execution = tables.load(id);
        if (execution.isRunning()) {
            throw isRunning(execution);
        }
        // Whoever abandons an execution means to end its instance's work, and would not learn that it goes on.
        new JobHistory(tables)
                .latestOfInstance(execution.getJobInstance().getId())
                .filter(latest -> latest.id() != id && latest.status().isRunning())
                .ifPresent(restart -> {
                    throw new JobRefusedException(
                            Reason.STILL_RUNNING,
                            "Execution %d was restarted as %d, which is running. Stop that first."
                                    .formatted(id, restart.id()));
                });
        Set<BatchStatus> resumable = Set.of(BatchStatus.FAILED, BatchStatus.STOPPED);
        if (owners.isClustered() && resumable.contains(execution.getStatus())) {
            abandonInCluster(execution);
        } else {
            // The operator refuses a completed execution, leaves an unknown one as it is, and moves the end time.
            move(id, EnumSet.complementOf(EnumSet.copyOf(JobHistory.RUNNING)), BatchStatus.ABANDONED);
        }
    }

    /** Only the operator also calls off a resumption. */
    private void abandonInCluster(JobExecution execution) {
        LocalDateTime ended = execution.getEndTime();
        try {
            operator.get().abandon(execution);
        } catch (JobExecutionAlreadyRunningException resumed) {
            throw isRunning(execution);
        }
        if (ended != null) {
            tables.update(
                    "update #JOB_EXECUTION set END_TIME = ? where JOB_EXECUTION_ID = ?",
                    Timestamp.valueOf(ended),
                    execution.getId());
        }
    }

    /** Takes the caller's word that the execution's process is gone, unless it is this one or a cluster knows better. */
    public void recover(long id) {
        JobExecution execution = tables.load(id);
        if (!execution.isRunning()) {
            throw notRunning(execution);
        }
        if (local.runsHere(id) || owners.isOwned(execution.getJobInstance().getId())) {
            throw isRunning(execution);
        }
        // A restart inherits this mark, and the operator does nothing where it finds one.
        execution.getExecutionContext().remove("batch.recovered");
        execution.setExitStatus(ExitStatus.FAILED.addExitDescription(
                "It was marked as failed by a request to recover it, because its process was gone"));
        onRecovered.accept(operator.get().recover(execution));
    }

    private void requireStopping(long id) {
        JobExecution execution = tables.load(id);
        if (!execution.isStopping()) {
            throw notRunning(execution);
        }
    }

    private boolean move(long id, Set<BatchStatus> from, BatchStatus to) {
        String statement = "update #JOB_EXECUTION set STATUS = ?, LAST_UPDATED = ?, VERSION = VERSION + 1"
                + " where JOB_EXECUTION_ID = ?" + JobHistory.among(from);
        return tables.update(statement, to.name(), Timestamp.valueOf(LocalDateTime.now(ZoneId.systemDefault())), id)
                == 1;
    }

    private static JobRefusedException notRunning(JobExecution execution) {
        return new JobRefusedException(
                Reason.NOT_RUNNING,
                "Execution %d is not running: it is %s".formatted(execution.getId(), execution.getStatus()));
    }

    private static JobRefusedException isRunning(JobExecution execution) {
        return new JobRefusedException(
                Reason.STILL_RUNNING,
                "Execution %d is still running. Stop it, and wait for it to end.".formatted(execution.getId()));
    }
}
