package io.clusterboost.batch;

import io.clusterboost.jdbc.SqlErrors;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.core.NestedExceptionUtils;

/** Carries out recovery's verdict, and tells the application. */
record Resumer(
        Ownership ownership,
        Resumptions resumptions,
        Supplier<JobOperator> operator,
        ApplicationEventPublisher events) {

    private static final Log log = LogFactory.getLog(Resumer.class);

    /** Restarts the job on a thread of its own, which inherits the claim. */
    void resume(Claim claim, JobExecution interrupted, String fromNode) {
        Thread thread = new Thread(() -> restart(claim, interrupted, fromNode), "batch-resumed-" + claim.jobName());
        thread.setDaemon(true);
        thread.start();
    }

    void giveUp(Claim claim, JobExecution interrupted, String reason) {
        ownership.store().delete(claim);
        log.warn("Job '%s' (execution %d) does not resume by itself: %s"
                .formatted(claim.jobName(), interrupted.getId(), reason));
        publish(new JobGivenUpEvent(claim.jobName(), interrupted.getId(), reason));
    }

    private void restart(Claim claim, JobExecution interrupted, String fromNode) {
        Resumptions.Pending pending = new Resumptions.Pending(claim, created -> {
            log.info("Resuming job '%s' from node %s as execution %d"
                    .formatted(claim.jobName(), fromNode, created.getId()));
            publish(new JobResumedEvent(claim.jobName(), interrupted.getId(), created.getId(), fromNode));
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

    private void publish(Object event) {
        try {
            events.publishEvent(event);
        } catch (RuntimeException failure) {
            log.error("A listener failed on " + event, failure);
        }
    }
}
