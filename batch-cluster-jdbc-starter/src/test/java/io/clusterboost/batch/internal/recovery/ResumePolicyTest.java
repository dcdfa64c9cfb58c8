package io.clusterboost.batch.internal.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.batch.ClusterBatchProperties;
import io.clusterboost.batch.internal.ownership.Casualty;
import io.clusterboost.steps.StepProperties;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.ExitStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.JobInstance;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.support.ResourcelessJobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class ResumePolicyTest {

    private final JobExecution job = new JobExecution(1, new JobInstance(1, "payRoll"), new JobParameters());

    @Test
    void aJobLostBetweenStepsResumes() {
        step("done", BatchStatus.COMPLETED);
        assertThat(objectionAfterCrash(Map.of(), 1)).isEmpty();
    }

    @Test
    void anInterruptedTaskletResumesOnlyIfTheJobOptsIn() {
        step("pay", BatchStatus.STARTED);
        assertThat(objectionAfterCrash(Map.of(), 1)).get().asString().contains("'pay' is not fenced");
        assertThat(objectionAfterCrash(Map.of("batch.jobs.payRoll.resume", "true"), 1))
                .isEmpty();
    }

    @Test
    void aParallelStepResumesUnlessItHasBegunUnfenced() {
        StepExecution step = step("parallel", BatchStatus.STARTED);
        assertThat(objectionAfterCrash(Map.of(), 1)).isEmpty();
        step.getExecutionContext().put("clusterboost.planned", true);
        assertThat(objectionAfterCrash(Map.of(), 1)).isPresent();
        step.getExecutionContext().put("clusterboost.fenced", true);
        assertThat(objectionAfterCrash(Map.of(), 1)).isEmpty();
    }

    @Test
    void aParentResumesOnlyIfItsChildIsFenced() {
        step("launch", BatchStatus.STARTED).getExecutionContext().put("clusterboost.child", "child");
        JobExecution child = new JobExecution(2, new JobInstance(2, "child"), new JobParameters());
        StepExecution inner = new StepExecution(9, "inner", child);
        inner.setStartTime(LocalDateTime.of(2027, 1, 1, 0, 0));
        child.addStepExecution(inner);
        Casualty.close(job, BatchStatus.FAILED, "lost", new ResourcelessJobRepository());
        ResumePolicy.Steps parent = new ResumePolicy.Steps() {
            @Override
            public Optional<Step> find(String name) {
                return Optional.empty();
            }

            @Override
            public Optional<ResumePolicy.Child> childOf(StepExecution step) {
                return Optional.of(new ResumePolicy.Child(child, new Defined()));
            }
        };

        assertThat(policy(Map.of()).objection(job, 1, parent)).get().asString().contains("'launch' is not fenced");
        inner.getExecutionContext().put("clusterboost.fenced", true);
        assertThat(policy(Map.of()).objection(job, 1, parent)).isEmpty();
    }

    @Test
    void aStepThatFailedByItselfIsNotRunAgain() {
        StepExecution step = step("parallel", BatchStatus.FAILED);
        step.setExitStatus(ExitStatus.FAILED.addExitDescription("bad row"));
        assertThat(objectionAfterCrash(Map.of(), 1)).contains("step 'parallel' failed");
    }

    @Test
    void aJobThatKeepsKillingItsManagerIsGivenUp() {
        step("pay", BatchStatus.STARTED);
        int deaths = ResumePolicy.deathsAfter(job, ResumePolicy.deathsAfter(job, 0, new Defined()), new Defined());
        assertThat(objectionAfterCrash(Map.of("batch.jobs.payRoll.resume", "true"), deaths))
                .contains("it lost its node 2 times without progress");
        step("other", BatchStatus.COMPLETED);
        assertThat(ResumePolicy.deathsAfter(job, deaths, new Defined())).isOne();
    }

    @Test
    void aParallelStepThatReachedItsWorkersLeavesTheCountingToItsPartitions() {
        StepExecution step = step("parallel", BatchStatus.STARTED);
        step.getExecutionContext().putLong("clusterboost.planned", step.getId() - 1);
        assertThat(ResumePolicy.deathsAfter(job, 2, new Defined())).isEqualTo(3);
        step.getExecutionContext().putLong("clusterboost.planned", step.getId());
        assertThat(ResumePolicy.deathsAfter(job, 2, new Defined())).isOne();
    }

    @Test
    void resumingCanBeTurnedOffAndEndsAfterAnHour() {
        assertThat(policy(Map.of()).objection("payRoll", Duration.ofMinutes(59)))
                .isEmpty();
        assertThat(policy(Map.of()).objection("payRoll", Duration.ofMinutes(61)))
                .isPresent();
        assertThat(policy(Map.of("batch.cluster.resume", "false")).objection("payRoll", Duration.ZERO))
                .isPresent();
        assertThat(policy(Map.of("batch.jobs.payRoll.resume", "false")).objection("payRoll", Duration.ZERO))
                .isPresent();
    }

    @Test
    void aFinishedStepThatRunsOnEveryRestartNeedsTheOptInAndIsNoProgress() {
        step("always", BatchStatus.COMPLETED);
        assertThat(objectionAfterCrash(Map.of(), 1)).get().asString().contains("'always' is not fenced");
        assertThat(ResumePolicy.deathsAfter(job, 1, new Defined())).isEqualTo(2);
    }

    private static final class Defined implements ResumePolicy.Steps {

        @Override
        public Optional<Step> find(String name) {
            return Optional.of(new StepBuilder(name, new ResourcelessJobRepository())
                    .allowStartIfComplete(name.equals("always"))
                    .tasklet((contribution, chunk) -> null)
                    .build());
        }

        @Override
        public boolean isParallel(StepExecution step) {
            return step.getStepName().equals("parallel");
        }
    }

    private StepExecution step(String name, BatchStatus status) {
        StepExecution step = new StepExecution(job.getStepExecutions().size(), name, job);
        step.setStatus(status);
        step.setStartTime(LocalDateTime.of(2027, 1, 1, 0, 0));
        job.addStepExecution(step);
        return step;
    }

    private Optional<String> objectionAfterCrash(Map<String, String> properties, int deaths) {
        Casualty.close(job, BatchStatus.FAILED, "lost", new ResourcelessJobRepository());
        return policy(properties).objection(job, deaths, new Defined());
    }

    private static ResumePolicy policy(Map<String, String> properties) {
        Binder binder = new Binder(new MapConfigurationPropertySource(properties));
        return new ResumePolicy(
                binder.bindOrCreate("batch.cluster", ClusterBatchProperties.class),
                binder.bindOrCreate("batch", StepProperties.class));
    }
}
