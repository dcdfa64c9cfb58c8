package io.clusterboost.steps.internal.stock;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;

/**
 * A worker node's copy of a job execution. Spring Batch keeps job-scoped beans in a static map keyed by execution; a
 * copy that equals only itself has a scope of its own, also where nodes share a JVM.
 */
public final class PrivateJobExecution extends JobExecution {

    private static final long serialVersionUID = 1L;

    public PrivateJobExecution(JobExecution original) {
        this(original, original.getJobParameters());
    }

    public PrivateJobExecution(JobExecution original, JobParameters parameters) {
        super(original.getId(), original.getJobInstance(), parameters);
        Optional.ofNullable(original.getVersion()).ifPresent(super::setVersion);
        Optional.ofNullable(original.getStartTime()).ifPresent(super::setStartTime);
        setStatus(original.getStatus());
        setCreateTime(original.getCreateTime());
        setExecutionContext(original.getExecutionContext());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }
}
