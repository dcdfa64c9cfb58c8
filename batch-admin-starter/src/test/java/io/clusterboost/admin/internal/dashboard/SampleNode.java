package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterTask;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.readers.Readers;
import io.clusterboost.scheduler.PerNode;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.Application;
import io.clusterboost.test.Node;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.math.BigDecimal;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.job.parameters.DefaultJobParametersValidator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.scope.context.StepSynchronizationManager;
import org.springframework.batch.core.step.builder.StepBuilder;
import org.springframework.batch.infrastructure.repeat.RepeatStatus;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.io.ClassPathResource;
import org.springframework.jdbc.datasource.init.ResourceDatabasePopulator;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;

/** One node of an application that has something for each of the dashboard's views. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@EnableScheduling
@Import(SampleNode.CheckStock.class)
class SampleNode {

    static final String MARKUP = "<img src=x onerror=\"document.title='run'\">";
    static final String PASSWORD = "tr0ub4dor";
    static final String TRACKING_ID = "order 47/11";

    private static final String SECURITY = "org.springframework.boot.security.autoconfigure.";

    record Order(long id, String customer, BigDecimal amount) {}

    static class CheckStock implements ClusterTask<Integer, Integer> {

        @Override
        public Integer run(Integer wanted) {
            if (wanted < 0) {
                throw new IllegalArgumentException("Cannot reserve " + MARKUP);
            }
            return wanted;
        }
    }

    record Warehouse(Cluster cluster) {

        @Scheduled(cron = "0 0 2 29 2 *", zone = "UTC")
        void reserve() {
            cluster.track(TRACKING_ID).runBean(CheckStock.class, 3);
            cluster.track(TRACKING_ID).runBean(CheckStock.class, -1);
        }

        @Scheduled(fixedRate = 3_600_000)
        @PerNode
        void refreshCache() {}
    }

    @Bean
    Warehouse warehouse(Cluster cluster) {
        return new Warehouse(cluster);
    }

    /** Rejects the orders with no amount, in words that give a secret away. Splits only if rows take time. */
    @Bean
    Job invoices(
            JobRepository repository,
            ParallelSteps steps,
            Readers read,
            Writers write,
            @Value("${sample.row-nanos:0}") long rowNanos) {
        return new JobBuilder("invoices", repository)
                .validator(new DefaultJobParametersValidator(new String[] {"month"}, new String[0]))
                .start(steps.named("invoice")
                        .read(read.table("orders", Order.class))
                        .process(order -> {
                            if (order.amount().signum() == 0) {
                                throw new BadDataException("No price from the service at login " + PASSWORD);
                            }
                            LockSupport.parkNanos(rowNanos);
                            return order;
                        })
                        .write(write.table("invoices", Order.class))
                        .partitions(2)
                        .rejectLimit(1000)
                        .build())
                .build();
    }

    /** No call answers, so that as many are in flight as the limit allows. */
    @Bean
    Job scores(JobRepository repository, ParallelSteps steps, Readers read) {
        return new JobBuilder("scores", repository)
                .start(steps.named("score")
                        .read(read.table("orders", Order.class))
                        .call(order -> new CompletableFuture<Order>().get())
                        .write(scores -> {})
                        .maxCalls(6)
                        .build())
                .build();
    }

    /** Two stock steps. The second fails unless {@code mode} is {@code endless}, and then runs until it is stopped. */
    @Bean
    Job ledger(JobRepository repository) {
        AtomicInteger entries = new AtomicInteger();
        return new JobBuilder("ledger", repository)
                .start(new StepBuilder("open", repository)
                        .tasklet((contribution, chunk) -> RepeatStatus.FINISHED)
                        .build())
                .next(new StepBuilder("post", repository)
                        .<Integer, Integer>chunk(10)
                        .reader(entries::incrementAndGet)
                        .writer(chunk -> post())
                        .build())
                .build();
    }

    private static void post() throws InterruptedException {
        Object mode = StepSynchronizationManager.getContext().getJobParameters().get("mode");
        if (!"endless".equals(mode)) {
            throw new IllegalStateException("The ledger is closed to " + MARKUP + " with " + PASSWORD);
        }
        Thread.sleep(100);
    }

    @Bean
    Job cleanup(JobRepository repository) {
        return new JobBuilder("cleanup", repository)
                .start(new StepBuilder("sweep", repository)
                        .tasklet((contribution, chunk) -> RepeatStatus.FINISHED)
                        .build())
                .build();
    }

    /** Fills the database, and returns the command that starts a node on it. */
    static Application on(TestDatabase database, int orders, int rejects) {
        new ResourceDatabasePopulator(new ClassPathResource("org/springframework/batch/core/schema-postgresql.sql"))
                .execute(database.dataSource());
        database.execute(
                "create table orders (id bigint primary key, customer text, amount numeric(8, 2))",
                "create table invoices (like orders)",
                """
                insert into orders
                select n, case when n %% 10000 = 0 then '=1+<b>1</b>' else 'Customer ' || n end, n %% %d
                from generate_series(1, %d) n""".formatted(orders / rejects, orders));
        return Application.of(SampleNode.class)
                .withDatabase(database)
                .withArguments(
                        "--spring.application.name=shop",
                        "--server.address=127.0.0.1",
                        "--server.port=0",
                        "--server.servlet.context-path=/shop",
                        "--spring.autoconfigure.exclude=" + SECURITY + "UserDetailsServiceAutoConfiguration,"
                                + SECURITY + "web.servlet.ServletWebSecurityAutoConfiguration,"
                                + SECURITY + "web.servlet.SecurityFilterAutoConfiguration",
                        "--spring.batch.job.enabled=false",
                        "--batch.admin.open-on-loopback=true",
                        "--leader.mode=all");
    }

    static Client clientOf(Node node) {
        return new Client("http://127.0.0.1:%s/shop"
                .formatted(node.awaitOutput("Serving on port (\\d+)\\.").group(1)));
    }

    public static void main(String[] arguments) {
        ConfigurableApplicationContext context = SpringApplication.run(SampleNode.class, arguments);
        System.out.println("Serving on port " + context.getEnvironment().getProperty("local.server.port") + ".");
    }
}
