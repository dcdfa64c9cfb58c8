package io.clusterboost.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.readers.Readers;
import io.clusterboost.steps.internal.report.RunRecord;
import io.clusterboost.writers.Writers;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.dao.TransientDataAccessResourceException;

/** One application for all tests of a class, and short ways to say what they need. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(60)
abstract class StepCases {

    StepRig rig;
    Readers read;
    Writers write;

    abstract StepRig newRig();

    @BeforeAll
    void start() {
        rig = newRig();
        read = rig.context.getBean(Readers.class);
        write = rig.context.getBean(Writers.class);
    }

    @AfterAll
    void stop() {
        rig.close();
    }

    String table(String columns) {
        String table = "t" + UUID.randomUUID().toString().replace("-", "");
        rig.database.execute("create table " + table + " (" + columns + ")");
        return table;
    }

    void fill(String table, int rows, IntFunction<String> values) {
        rig.database.execute("insert into " + table + " values "
                + IntStream.rangeClosed(1, rows)
                        .mapToObj(n -> "(" + values.apply(n) + ")")
                        .collect(Collectors.joining(",")));
    }

    List<String> texts(String query) {
        return rig.jdbc().queryForList(query, String.class);
    }

    long number(String query) {
        return rig.jdbc().queryForObject(query, Long.class);
    }

    Job job(Step step) {
        return rig.job("job" + UUID.randomUUID(), step);
    }

    StepExecution completes(ParallelStep step) {
        return completes(job(step));
    }

    StepExecution completes(Job job) {
        JobExecution execution = rig.run(job, new JobParameters());
        if (execution.getStatus() != BatchStatus.COMPLETED) {
            throw new AssertionError(execution.getAllFailureExceptions().get(0));
        }
        return ParallelStepContract.stepOf(execution);
    }

    String failureOf(ParallelStep step) {
        return failureOf(job(step));
    }

    String failureOf(Job job) {
        JobExecution execution = rig.run(job, new JobParameters());
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.FAILED);
        return execution.getAllFailureExceptions().get(0).toString();
    }

    List<Reject> rejectsOf(StepExecution step) {
        return rig.context.getBean(Rejects.class).list(step).toList();
    }

    CompletableFuture<StepExecution> launch(Job job) {
        return new SimpleAsyncTaskExecutor().submitCompletable(() -> completes(job));
    }

    /** The job's step as the repository has it, once workers may have started. */
    StepExecution running(Job job) {
        JobRepository repository = rig.context.getBean(JobRepository.class);
        return await().until(
                        () -> Stream.ofNullable(repository.getLastJobExecution(job.getName(), new JobParameters()))
                                .flatMap(execution -> execution.getStepExecutions().stream())
                                .map(step -> repository.getStepExecution(step.getId()))
                                .filter(ParallelStep::hasBegun)
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    /** Fails once for each of these values, as a lost connection would. */
    static Consumer<Integer> outageAt(Integer... values) {
        Set<Integer> left = ConcurrentHashMap.newKeySet();
        left.addAll(List.of(values));
        return value -> {
            if (left.remove(value)) {
                throw new TransientDataAccessResourceException("gone");
            }
        };
    }

    static String routeOf(StepExecution step) {
        return new RunRecord(step.getExecutionContext()).read().notes().get("Route");
    }
}
