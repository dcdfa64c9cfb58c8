package io.clusterboost.contracts;

import io.clusterboost.jobs.JobsAutoConfiguration;
import io.clusterboost.steps.ParallelStepBuilder;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.steps.ParallelStepsAutoConfiguration;
import io.clusterboost.steps.internal.run.CheckpointCleaner;
import java.util.Map;
import javax.sql.DataSource;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.configuration.support.JdbcDefaultBatchConfiguration;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.jdbc.support.JdbcTransactionManager;

/** One node that runs one job of one step. It uses nothing else that the class path may offer, such as a cluster. */
final class Runner implements AutoCloseable {

    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    Runner(DataSource dataSource) {
        context.getEnvironment()
                .getPropertySources()
                .addFirst(new MapPropertySource("suite", Map.of("batch.slots", 3)));
        context.registerBean("dataSource", DataSource.class, () -> dataSource, bean -> bean.setDestroyMethodName(""));
        context.registerBean(
                "transactionManager",
                JdbcTransactionManager.class,
                () -> new JdbcTransactionManager(context.getBean(DataSource.class)));
        context.register(
                JdbcDefaultBatchConfiguration.class, JobsAutoConfiguration.class, ParallelStepsAutoConfiguration.class);
        context.refresh();
    }

    ParallelSteps.Named step() {
        return context.getBean(ParallelSteps.class).named("step");
    }

    /** Starts the job, or restarts it. */
    JobExecution run(ParallelStepBuilder step) throws Exception {
        return operator()
                .start(new JobBuilder("job", repository()).start(step.build()).build(), new JobParameters());
    }

    void complete(ParallelStepBuilder step) throws Exception {
        JobExecution execution = run(step);
        if (execution.getStatus() != BatchStatus.COMPLETED) {
            throw new AssertionError(
                    "The job should have completed, and is " + execution.getStatus(),
                    execution.getAllFailureExceptions().stream().findFirst().orElse(null));
        }
    }

    /** Marks the execution of a node that was killed as failed, so that it can be restarted. */
    void recover() {
        repository().findRunningJobExecutions("job").forEach(operator()::recover);
    }

    void abandon(JobExecution execution) throws Exception {
        operator().abandon(execution);
    }

    void cleanUp() {
        context.getBean(CheckpointCleaner.class).sweep();
    }

    private JobOperator operator() {
        return context.getBean(JobOperator.class);
    }

    private JobRepository repository() {
        return context.getBean(JobRepository.class);
    }

    @Override
    public void close() {
        context.close();
    }
}
