package io.clusterboost.jobs.internal.launch;

import io.clusterboost.jobs.Execution;
import io.clusterboost.jobs.Jobs;
import io.clusterboost.jobs.internal.find.JobCatalog;
import io.clusterboost.jobs.internal.find.JobHistory;
import io.clusterboost.jobs.internal.find.ResumableStep;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/**
 * Continues an execution whose process is gone, where there is no cluster to do so.
 *
 * @param lastEarlierExecution the newest execution that existed before this process could launch any
 */
public record LoneResumer(
        Jobs jobs, JobCatalog catalog, JobHistory history, Map<String, Settings> settings, long lastEarlierExecution) {

    /** What matters here of {@code batch.jobs.NAME}, which {@code batch-steps} describes. */
    public record Settings(@Nullable Boolean resume) {}

    /** The job itself may be what kills its process. */
    private static final int FATAL_FAILURES = 3;

    /** Why the execution must wait for a person, if it must. */
    public Optional<String> objectionTo(Execution interrupted) {
        Optional<Boolean> wanted =
                Optional.ofNullable(settings.get(interrupted.jobName())).map(Settings::resume);
        if (!wanted.orElse(true)) {
            return Optional.of("resuming is turned off");
        }
        if (interrupted.status() == BatchStatus.STOPPING) {
            return Optional.of("it has been asked to stop");
        }
        if (interrupted.status() == BatchStatus.STARTING && interrupted.id() > lastEarlierExecution) {
            return Optional.of("it may still be waiting for a thread");
        }
        if (keepsDying(interrupted)) {
            return Optional.of("it has been cut short " + FATAL_FAILURES + " times without progress");
        }
        return wanted.isPresent()
                ? Optional.empty()
                : history.tables().load(interrupted.id()).getStepExecutions().stream()
                        .filter(step -> !isSafeToRepeat(step))
                        .findFirst()
                        .map(step ->
                                "step '%s' is not fenced and could repeat work; set batch.jobs.%s.resume=true to accept that"
                                        .formatted(step.getStepName(), interrupted.jobName()));
    }

    /** Any number of calls for one execution launch one successor. */
    public void resume(Execution interrupted) {
        if (interrupted.status().isRunning()) {
            jobs.recover(interrupted.id());
        }
        jobs.restart(interrupted.id(), Map.of(), "resume " + interrupted.id());
    }

    private boolean isSafeToRepeat(StepExecution step) {
        Step defined = definitionOf(step).orElse(null);
        if (Creation.isFinal(step.getStatus())) {
            return defined == null || !defined.isAllowStartIfComplete();
        }
        return step.getStartTime() == null
                || (defined instanceof ResumableStep resumable && resumable.resumesSafely(step));
    }

    private boolean keepsDying(Execution interrupted) {
        List<Execution> latest = history.ofInstance(interrupted.instanceId(), Long.MAX_VALUE, FATAL_FAILURES);
        return latest.size() == FATAL_FAILURES
                && latest.stream()
                        .noneMatch(each -> each.status() == BatchStatus.STOPPED
                                || hasProgressed(history.tables().load(each.id())));
    }

    private boolean hasProgressed(JobExecution execution) {
        return execution.getStepExecutions().stream()
                .filter(step ->
                        definitionOf(step).filter(Step::isAllowStartIfComplete).isEmpty())
                .anyMatch(step -> step.getCommitCount() > 0 || step.getStatus() == BatchStatus.COMPLETED);
    }

    private Optional<Step> definitionOf(StepExecution step) {
        return catalog.step(step.getJobExecution(), step.getStepName());
    }
}
