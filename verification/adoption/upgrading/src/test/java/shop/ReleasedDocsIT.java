package shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.audit.*;
import io.clusterboost.batch.*;
import io.clusterboost.ignite.*;
import io.clusterboost.metrics.*;
import io.clusterboost.readers.*;
import io.clusterboost.scheduler.*;
import io.clusterboost.steps.*;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.*;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.batch.core.BatchStatus;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.batch.core.step.StepExecution;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.item.Chunk;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.scheduling.annotation.SchedulingConfigurer;
import org.springframework.scheduling.support.CronTrigger;

/** Runs the blocks in the docs of release 0.1.0 that are in none of its examples. The script pastes them in. */
class ReleasedDocsIT {

    record Order(long id, BigDecimal net, BigDecimal total, LocalDate due) {}

    record Invoice(long id, BigDecimal amount) {}

    record Payment(long id, String iban) {}

    static class UnknownAccountException extends Exception {}

    interface Accounts {
        Payment check(Payment payment) throws UnknownAccountException;
    }

    static class Length implements ClusterTask<String, Integer> {
        @Override
        public Integer run(String text) {
            return text.length();
        }
    }

    static class Reports {
        final List<Instant> exported = new CopyOnWriteArrayList<>();

        // From docs/scheduling.md: @PerCluster(catchUp

        void export(Instant instant, long term) {
            exported.add(instant);
        }

        void reload() {}
    }

    @EnableAutoConfiguration
    @EnableScheduling
    static class Beans {
        final List<JobReport> published = new CopyOnWriteArrayList<>();

        // From docs/parallel-step.md: Step invoice(
        // From docs/metrics.md: JobReportEvent

        @Bean
        Reports reports() {
            return new Reports();
        }

        @Bean
        Length length() {
            return new Length();
        }

        @Bean
        SchedulingConfigurer named() {
            Runnable cleanUp = () -> {};
            return registrar -> {
                // From docs/scheduling.md: NamedTask
            };
        }

        @Bean
        Step manager(JobRepository repository, PartitionHandlers handlers) {
            return new StepBuilder("manager", repository)
                    .partitioner("worker", size -> Map.of())
                    // From docs/clustered-jobs.md: forWorkerStep
                    .build();
        }
    }

    private static final Log log = LogFactory.getLog(ReleasedDocsIT.class);
    private static final LocalDate day = LocalDate.of(2024, 3, 4);

    private static TestDatabase database;
    private static ConfigurableApplicationContext context;

    private final ParallelSteps steps = context.getBean(ParallelSteps.class);
    private final Readers read = context.getBean(Readers.class);
    private final Writers write = context.getBean(Writers.class);
    private final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        database = TestDatabase.postgres();
        database.execute(
                "create table orders (id bigint primary key, customer_name text, net numeric, total numeric, due date)",
                "insert into orders values (1, 'A', 10, 12, '2024-03-04')",
                "create table customers as select 'A' as name, 'north' as region",
                "create table invoices (id bigint primary key, amount numeric)",
                "create table payments (id bigint primary key, iban text)");
        context = new SpringApplicationBuilder(Beans.class).properties(database.springProperties()).run();
    }

    @AfterAll
    static void stop() {
        context.close();
        database.close();
    }

    @Test
    void theParallelStepAndItsReport() throws Exception {
        run(context.getBean("invoice", Step.class));

        assertThat(amountOf(1)).isEqualTo(12);
        await().until(() -> !context.getBean(Beans.class).published.isEmpty());
    }

    @Test
    void readers() throws Exception {
        Path file = Files.writeString(folder.resolve("orders.csv"), "id,net,total,due\n1,10,12,2024-03-04\n");
        Files.writeString(folder.resolve("partner-1.csv"), "ID;NET;TOTAL;DUE\n1;10;12;04/03/2024\n");
        // From docs/readers.md: northern
        // From docs/csv.md: partners

        for (Source<Order> source : List.of(due, northern, orders, partners)) {
            List<Order> seen = new CopyOnWriteArrayList<>();
            run(steps.named("read").read(source).write(chunk -> seen.addAll(chunk.getItems())).build());
            assertThat(seen).containsExactly(new Order(1, BigDecimal.TEN, new BigDecimal(12), day));
        }
    }

    @Test
    void writers() throws Exception {
        // From docs/writers.md: onlyNew

        insert.write(Chunk.of(new Invoice(2, BigDecimal.ONE)));
        upsert.write(Chunk.of(new Invoice(2, BigDecimal.TEN)));
        onlyNew.write(Chunk.of(new Invoice(2, BigDecimal.ZERO)));
        own.write(Chunk.of(new Invoice(2, BigDecimal.ONE)));
        assertThat(amountOf(2)).isEqualTo(11);
    }

    @Test
    void rejectedRows() throws Exception {
        Path input = Files.writeString(folder.resolve("payments.csv"), "id,iban\n1,known\n2,strange\n");
        StepExecution stepExecution = run(payments(input, payment -> {
            if (payment.id() == 2) {
                throw new UnknownAccountException();
            }
            return payment;
        }));
        Rejects rejects = context.getBean(Rejects.class);
        Path file = folder.resolve("rejects.csv");
        // From docs/rejected-rows.md: rejects.export

        assertThat(Files.readAllLines(file)).hasSize(2).noneMatch(line -> line.contains("strange"));
    }

    private Step payments(Path file, Accounts accounts) {
        // From docs/rejected-rows.md: rejectLimit
    }

    @Test
    void schedules() {
        ClusterSchedules schedules = context.getBean(ClusterSchedules.class);
        // From docs/scheduling-operations.md: runNow

        assertThat(tasks).hasSize(3);
        await().until(() -> context.getBean(Reports.class).exported.size() == 1);
    }

    @Test
    void audit() {
        Cluster cluster = context.getBean(Cluster.class);
        AuditService auditService = context.getBean(AuditService.class);
        // From docs/audit.md: trackingId

        await().until(() -> !auditService.getItems(trackingId).isEmpty());
    }

    private int amountOf(long invoice) {
        return jdbc.queryForObject("select amount from invoices where id = ?", BigDecimal.class, invoice).intValue();
    }

    private StepExecution run(Step step) throws Exception {
        JobExecution execution = context.getBean(JobOperator.class)
                .start(
                        new JobBuilder(UUID.randomUUID().toString(), context.getBean(JobRepository.class))
                                .start(step)
                                .build(),
                        new JobParametersBuilder().addLocalDate("day", day).toJobParameters());
        assertThat(execution.getStatus()).isEqualTo(BatchStatus.COMPLETED);
        return execution.getStepExecutions().iterator().next();
    }
}
