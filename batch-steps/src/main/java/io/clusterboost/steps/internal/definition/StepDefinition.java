package io.clusterboost.steps.internal.definition;

import io.clusterboost.jdbc.internal.connections.ThreadContext;
import io.clusterboost.steps.JobValues;
import io.clusterboost.steps.PauseCheck;
import io.clusterboost.steps.internal.event.Sending;
import io.clusterboost.steps.internal.reject.RejectPolicy;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.listener.StepListener;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.transaction.PlatformTransactionManager;

/**
 * Everything that a builder was told.
 *
 * @param chunkSize 0 if not set
 * @param partitions 0 if not set
 * @param listeners those that run on workers
 */
public record StepDefinition(
        String name,
        Pipeline<?, ?> pipeline,
        @Nullable PlatformTransactionManager transactionManager,
        int chunkSize,
        int partitions,
        Predicate<JobValues> sequential,
        Predicate<JobValues> anyOrder,
        @Nullable Duration lockTimeout,
        @Nullable RetryPolicy retryPolicy,
        CallOptions calls,
        @Nullable Sending sending,
        Function<JobValues, RejectPolicy> rejects,
        List<StepListener> listeners,
        List<Expectation> expectations,
        List<PauseCheck> pauseChecks,
        boolean drainedTarget,
        @Nullable Function<JobValues, ? extends AutoCloseable> context) {

    public ThreadContext contextOf(JobExecution execution) {
        Function<JobValues, ? extends AutoCloseable> binding = context;
        return binding == null ? ThreadContext.NONE : new ThreadContext(() -> binding.apply(new JobValues(execution)));
    }
}
