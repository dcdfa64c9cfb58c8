package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.JobGivenUpEvent;
import io.clusterboost.batch.JobResumedEvent;
import io.clusterboost.batch.internal.ownership.Claim;
import io.clusterboost.batch.internal.ownership.Ownership;
import io.clusterboost.batch.internal.ownership.OwnershipLostException;
import io.clusterboost.jdbc.internal.dialect.SqlErrors;
import io.clusterboost.jdbc.internal.threads.Loop;
import io.clusterboost.jobs.internal.launch.JobEvents;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.core.NestedExceptionUtils;

/** Carries out recovery's verdict, and tells the application. */
final class Resumer {

    private static final Log log = LogFactory.getLog(Resumer.class);

    /** A lost node may leave any number of jobs behind. */
    private static final int MOST_AT_ONCE = 32;

    private final Ownership ownership;
    private final Resumptions resumptions;
    private final Supplier<JobOperator> operator;
    private final JobEvents events;
    private final ThreadPoolExecutor threads;

    Resumer(Ownership ownership, Resumptions resumptions, Supplier<JobOperator> operator, JobEvents events) {
        this.ownership = ownership;
        this.resumptions = resumptions;
        this.operator = operator;
        this.events = events;
        this.threads = new ThreadPoolExecutor(
                MOST_AT_ONCE,
                MOST_AT_ONCE,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                Loop.daemons("batch-resumed"));
        threads.allowCoreThreadTimeOut(true);
    }

    /** Restarts the job once a thread is free, which inherits the claim. A node that is leaving passes it on. */
    void resume(Claim claim, JobExecution interrupted, String fromNode) {
        threads.execute(() -> {
            if (ownership.isClosed()) {
                ownership.drop(claim);
            } else {
                restart(claim, interrupted, fromNode);
            }
        });
    }

    void tellOfLoss(JobExecution closed) {
        events.ended(closed, true);
    }

    void giveUp(Claim claim, JobExecution interrupted, String reason) {
        ownership.store().delete(claim);
        log.warn("Job '%s' (execution %d) does not resume by itself: %s"
                .formatted(claim.jobName(), interrupted.getId(), reason));
        events.publish(new JobGivenUpEvent(claim.jobName(), interrupted.getId(), reason));
    }

    private void restart(Claim claim, JobExecution interrupted, String fromNode) {
        Resumptions.Pending pending = new Resumptions.Pending(claim, created -> {
            log.info("Resuming job '%s' from node %s as execution %d"
                    .formatted(claim.jobName(), fromNode, created.getId()));
            events.publish(new JobResumedEvent(claim.jobName(), interrupted.getId(), created.getId(), fromNode));
        });
        try {
            resumptions.during(pending, () -> operator.get().restart(interrupted));
        } catch (Exception failure) {
            if (claim.running() != null
                    || SqlErrors.isTransient(failure)
                    || failure instanceof OwnershipLostException) {
                log.warn("Resuming job '%s' ended with: %s".formatted(claim.jobName(), failure));
            } else {
                giveUp(
                        claim,
                        interrupted,
                        NestedExceptionUtils.getMostSpecificCause(failure).toString());
            }
        } finally {
            if (claim.running() == null) {
                ownership.forget(claim);
            }
        }
    }
}
