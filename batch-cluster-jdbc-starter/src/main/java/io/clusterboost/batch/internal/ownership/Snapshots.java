package io.clusterboost.batch.internal.ownership;

import java.util.Optional;
import org.springframework.batch.core.step.StepExecution;

/** Brings an object for a partition, such as the one that the job's listeners will see, up to date with its record. */
public final class Snapshots {

    private Snapshots() {}

    public static void copy(StepExecution stored, StepExecution own) {
        Optional.ofNullable(stored.getVersion()).ifPresent(own::setVersion);
        Optional.ofNullable(stored.getStartTime()).ifPresent(own::setStartTime);
        Optional.ofNullable(stored.getEndTime()).ifPresent(own::setEndTime);
        own.setCreateTime(stored.getCreateTime());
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
