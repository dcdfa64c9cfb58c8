package io.clusterboost.steps;

import static io.clusterboost.steps.ParallelStepContract.stepOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.clusterboost.steps.StepRig.Row;
import io.clusterboost.test.TestDatabase;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.listener.ItemWriteListener;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.batch.infrastructure.item.ItemProcessor;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Retries, rejects and transactional services together: every run ends, and no failed call leaves a trace. */
@Timeout(60)
class RepeatsIT {

    static final class Refused extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private static final RetryPolicy THREE_RETRIES =
            RetryPolicy.builder().maxRetries(3).delay(Duration.ZERO).build();

    private static StepRig rig;
    private static PlatformTransactionManager manager;

    private final String target = rig.newTable();
    private final String journal = rig.newTable();

    @BeforeAll
    static void start() {
        rig = new StepRig(TestDatabase.postgres(), List.of());
        manager = rig.context.getBean(PlatformTransactionManager.class);
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowThatTheWriterAlwaysRefusesIsRejectedUnderARetryPolicy(boolean keyed) {
        JobExecution run = rig.run(rejecting(writing(keyed, n -> n == 91))
                .retryPolicy(THREE_RETRIES)
                .build());

        assertThat(stepOf(run).getWriteSkipCount()).isEqualTo(1);
        assertThat(rig.rowsOf(target)).isEqualTo(allBut(91));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWriterThatAlwaysFailsGetsThePolicysTries(boolean keyed) {
        AtomicInteger failures = new AtomicInteger();

        JobExecution run = rig.run(writing(keyed, n -> n == 91 && failures.incrementAndGet() > 0)
                .chunkSize(10)
                .sequential()
                .retryPolicy(THREE_RETRIES)
                .build());

        assertThat(run.getAllFailureExceptions()).singleElement().isInstanceOf(Refused.class);
        assertThat(failures).hasValue(4);
    }

    @Test
    void aPolicysTimeoutEndsTheRepeatsOfAChunk() {
        RetryPolicy briefly = RetryPolicy.builder()
                .maxRetries(Long.MAX_VALUE)
                .delay(Duration.ofMillis(5))
                .timeout(Duration.ofMillis(100))
                .build();

        JobExecution run =
                rig.run(writing(true, n -> n == 91).retryPolicy(briefly).build());

        assertThat(run.getAllFailureExceptions()).singleElement().isInstanceOf(Refused.class);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTransactionalProcessorsRejectLeavesNoTrace(boolean keyed) {
        JobExecution run =
                rig.run(rejecting(journalling(keyed, n -> n == 1 || n == 50)).build());

        assertThat(stepOf(run).getProcessSkipCount()).isEqualTo(2);
        assertThat(rig.rowsOf(target)).isEqualTo(allBut(1, 50));
        assertThat(rig.rowsOf(journal)).isEqualTo(allBut(1, 50));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTransactionalProcessorsRetryLeavesNoTrace(boolean keyed) {
        Set<Integer> tried = ConcurrentHashMap.newKeySet();

        rig.run(journalling(keyed, n -> n % 10 == 0 && tried.add(n))
                .retryPolicy(THREE_RETRIES)
                .build());

        rig.assertHoldsOneTo(100, target);
        rig.assertHoldsOneTo(100, journal);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowOnWhichTheProcessorsOwnSqlFailsIsRejected(boolean keyed) {
        rig.run(rejecting(processing(keyed, n -> {
                    try {
                        rig.jdbc().queryForObject("select 1 / (? - 50)", Long.class, n);
                        return new Row(n);
                    } catch (DataAccessException byZero) {
                        throw new Refused();
                    }
                }))
                .build());

        assertThat(rig.rowsOf(target)).isEqualTo(allBut(50));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRowThatTheWriterRefusesLosesItsProcessorsSql(boolean keyed) {
        rig.database.execute("alter table " + target + " add check (n not in (50, 100))");

        JobExecution run = rig.run(rejecting(journalling(keyed, n -> n == 70)).build());

        assertThat(stepOf(run).getWriteSkipCount()).isEqualTo(2);
        assertThat(rig.rowsOf(target)).isEqualTo(allBut(50, 70, 100));
        assertThat(rig.rowsOf(journal)).isEqualTo(allBut(50, 70, 100));
    }

    @Test
    void aProcessorThatKeepsItsConnectionLeavesNoTraceInInputWithNoKey() {
        rig.database.execute("alter table " + target + " add check (n <> 50)");
        AtomicReference<Connection> kept = new AtomicReference<>();

        rig.run(rejecting(processing(false, n -> {
                    if (n == 1) {
                        kept.set(DataSourceUtils.getConnection(rig.context.getBean(DataSource.class)));
                    }
                    try (Statement statement = kept.get().createStatement()) {
                        statement.execute("insert into " + journal + " values (" + n + ")");
                    }
                    if (n == 25) {
                        throw new Refused();
                    }
                    return new Row(n);
                }))
                .chunkSize(10)
                .build());

        assertThat(rig.rowsOf(journal)).isEqualTo(allBut(25, 50));
    }

    @Test
    void anErrorListenersSqlDoesNotHideTheBadRow() {
        rig.database.execute("alter table " + target + " add check (n <> 50)");

        rig.run(rejecting(processing(true, Row::new))
                .listener(new ItemWriteListener<Row>() {
                    @Override
                    public void onWriteError(Exception failure, Chunk<? extends Row> items) {
                        rig.jdbc().update("insert into " + journal + " values (0)");
                    }
                })
                .build());

        assertThat(rig.rowsOf(target)).isEqualTo(allBut(50));
    }

    @Test
    void aCaughtFailureOfATransactionalMethodNamesItsRow() {
        JobExecution run = rig.run(rejecting(processing(true, n -> {
                    try {
                        return journalled(n, each -> each == 50);
                    } catch (Refused caught) {
                        return new Row(n);
                    }
                }))
                .build());

        assertThat(stepOf(run).getExitStatus().getExitDescription()).contains("number 50: a transactional method");
    }

    @Test
    void aChunkThatPostgresRollsBackInSilenceFailsTheStep() {
        JobExecution run = rig.run(rig.steps
                .named("silent")
                .read(Numbers.upTo(100))
                .write(chunk -> {
                    try {
                        rig.jdbc().queryForObject("select 1 / 0", Long.class);
                    } catch (DataAccessException caught) {
                        // As a careless writer would.
                    }
                })
                .transactionManager(manager)
                .chunkSize(10)
                .sequential()
                .build());

        assertThat(stepOf(run).getExitStatus().getExitDescription()).contains("keeps rolling back");
    }

    private ParallelStepBuilder writing(boolean keyed, Predicate<Integer> fails) {
        return rig.steps
                .named("writing")
                .read(new Numbers(100, keyed))
                .write(chunk -> new TransactionTemplate(manager).executeWithoutResult(status -> {
                    for (int n : chunk) {
                        rig.jdbc().update("insert into " + target + " values (?)", n);
                        if (fails.test(n)) {
                            throw new Refused();
                        }
                    }
                }))
                .transactionManager(manager);
    }

    private ParallelStepBuilder journalling(boolean keyed, Predicate<Integer> fails) {
        return processing(keyed, n -> journalled(n, fails));
    }

    private Row journalled(int n, Predicate<Integer> fails) {
        return new TransactionTemplate(manager).execute(status -> {
            rig.jdbc().update("insert into " + journal + " values (?)", n);
            if (fails.test(n)) {
                throw new Refused();
            }
            return new Row(n);
        });
    }

    private ParallelStepBuilder processing(boolean keyed, ItemProcessor<Integer, Row> processor) {
        return rig.steps
                .named("processing")
                .read(new Numbers(100, keyed))
                .process(processor)
                .write(rig.into(target));
    }

    private static ParallelStepBuilder rejecting(ParallelStepBuilder step) {
        return step.rejectLimit(10).rejectOn(Refused.class);
    }

    private static List<Integer> allBut(Integer... missing) {
        return IntStream.rangeClosed(1, 100)
                .boxed()
                .filter(n -> !List.of(missing).contains(n))
                .toList();
    }
}
