package io.clusterboost.batch;

import java.util.Optional;
import org.springframework.batch.core.step.StepExecution;

/** Brings the manager's own object for a partition up to date, as its job's listeners and aggregator will see it. */
final class Snapshots {

    private Snapshots() {}

    static void copy(StepExecution stored, StepExecution own) {
        Optional.ofNullable(stored.getVersion()).ifPresent(own::setVersion);
        Optional.ofNullable(stored.getStartTime()).ifPresent(own::setStartTime);
        Optional.ofNullable(stored.getEndTime()).ifPresent(own::setEndTime);
        own.setStatus(stored.getStatus());
        own.setExitStatus(stored.getExitStatus());
        own.setExecutionContext(stored.getExecutionContext());
        own.setReadCount(stored.getReadCount());
        own.setWriteCount(stored.getWriteCount());
        own.setFilterCount(stored.getFilterCount());
        own.setCommitCount(stored.getCommitCount());
        own.setRollbackCount(stored.getRollbackCount());
        own.setReadSkipCount(stored.getReadSkipCount());
        own.setProcessSkipCount(stored.getProcessSkipCount());
        own.setWriteSkipCount(stored.getWriteSkipCount());
    }
}
