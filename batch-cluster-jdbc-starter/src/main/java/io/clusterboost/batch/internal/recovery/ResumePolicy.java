package io.clusterboost.batch.internal.recovery;

import io.clusterboost.batch.ClusterBatchProperties;
import io.clusterboost.batch.internal.ownership.Casualty;
import io.clusterboost.batch.internal.ownership.ChildJobs;
import io.clusterboost.jobs.internal.launch.Creation;
import io.clusterboost.steps.ParallelStep;
import io.clusterboost.steps.StepProperties;
import java.time.Duration;
import java.util.Optional;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;

/** Decides, without I/O, whether an interrupted job goes on by itself. */
record ResumePolicy(ClusterBatchProperties cluster, StepProperties steps) {

    /** A job whose steps are fenced gets one more, as trying again risks nothing but the node. */
    private static final int FATAL_DEATHS = 2;

    /** The job's definition of a step, by name. */
    interface Steps {

        Optional<Step> find(String name);

        /** The latest execution of the job that this step has launched, with that job's steps. */
        default Optional<Child> childOf(StepExecution step) {
            return Optional.empty();
        }

        default boolean isParallel(StepExecution step) {
            return find(step.getStepName()).orElse(null) instanceof ParallelStep;
        }

        default boolean runsOnEveryRestart(StepExecution step) {
            return find(step.getStepName()).filter(Step::isAllowStartIfComplete).isPresent();
        }
    }

    record Child(JobExecution execution, Steps defined) {}

    /** The count after this execution was lost. Progress makes it the first of a new series. */
    static int deathsAfter(JobExecution lost, int before, Steps defined) {
        return hasProgressed(lost, defined) ? 1 : before + 1;
    }

    private static boolean hasProgressed(JobExecution lost, Steps defined) {
        return lost.getStepExecutions().stream()
                .filter(step -> !defined.runsOnEveryRestart(step))
                .anyMatch(step -> step.getCommitCount() > 0
                        || ParallelStep.tookCharge(step)
                        || step.getStatus() == BatchStatus.COMPLETED
                        || defined.childOf(step)
                                .filter(child -> child.execution().getId() > lost.getId())
                                .filter(child -> hasProgressed(child.execution(), child.defined()))
                                .isPresent());
    }

    /** The objections that any node can raise. */
    Optional<String> objection(String jobName, Duration silence) {
        if (!cluster.resume() || Boolean.FALSE.equals(steps.job(jobName).resume())) {
            return Optional.of("resuming is turned off");
        }
        return silence.compareTo(cluster.resumeWithin()) > 0
                ? Optional.of("its manager was last heard of more than " + cluster.resumeWithin() + " ago")
                : Optional.empty();
    }

    /** The objections that need the job's definition. */
    Optional<String> objection(JobExecution ended, int deaths, Steps defined) {
        String jobName = ended.getJobInstance().getJobName();
        Optional<StepExecution> unsafe = ended.getStepExecutions().stream()
                .filter(step -> !isSafeToRepeat(step, defined))
                .findFirst();
        if (Casualty.isAmong(ended) && deaths >= FATAL_DEATHS + (unsafe.isEmpty() ? 1 : 0)) {
            return Optional.of("it lost its node " + deaths + " times without progress");
        }
        if (steps.job(jobName).acceptsRepeats()) {
            return Optional.empty();
        }
        if (unsafe.isPresent()) {
            StepExecution step = unsafe.get();
            return Optional.of(
                    failedByItself(step)
                            ? "step '" + step.getStepName() + "' failed"
                            : "step '%s' is not fenced and could repeat work; set batch.jobs.%s.resume=true to accept that"
                                    .formatted(step.getStepName(), jobName));
        }
        boolean jobFailedByItself = ended.getStatus() == BatchStatus.FAILED && !Casualty.is(ended.getExitStatus());
        return jobFailedByItself ? Optional.of("it failed") : Optional.empty();
    }

    private boolean isSafeToRepeat(StepExecution step, Steps defined) {
        if (Creation.isFinal(step.getStatus())) {
            return !defined.runsOnEveryRestart(step);
        }
        if (ChildJobs.isLinked(step)) {
            return !failedByItself(step)
                    && defined.childOf(step).map(this::mayGoOn).orElse(true);
        }
        boolean didNothing = step.getStartTime() == null || (defined.isParallel(step) && !ParallelStep.hasBegun(step));
        return !failedByItself(step) && (didNothing || ParallelStep.isFenced(step));
    }

    private boolean mayGoOn(Child child) {
        JobExecution execution = child.execution();
        return execution.getStatus() == BatchStatus.COMPLETED
                || (objection(execution.getJobInstance().getJobName(), Duration.ZERO)
                                .isEmpty()
                        && objection(execution, 0, child.defined()).isEmpty());
    }

    private static boolean failedByItself(StepExecution step) {
        return step.getStatus() == BatchStatus.FAILED && !Casualty.is(step.getExitStatus());
    }
}
