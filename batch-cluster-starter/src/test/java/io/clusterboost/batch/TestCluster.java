package io.clusterboost.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.clusterboost.ignite.Cluster;
import io.clusterboost.ignite.ClusterAutoConfiguration;
import io.clusterboost.steps.internal.cluster.Nodes;
import io.clusterboost.test.TestDatabase;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.JobExecution;
import org.springframework.batch.core.job.parameters.JobParameters;
import org.springframework.batch.core.job.parameters.JobParametersBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.boot.Banner;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.jdbc.core.JdbcTemplate;

/** Nodes in this JVM on one PostgreSQL database. */
final class TestCluster implements AutoCloseable {

    /** Makes a node that of {@code batch-cluster-jdbc-starter} alone. */
    static final String WITHOUT_IGNITE = "spring.autoconfigure.exclude=" + ClusterAutoConfiguration.class.getName();

    /** One node. */
    record Node(ConfigurableApplicationContext context) {

        boolean hasIgnite() {
            return context.getBeanNamesForType(Cluster.class).length > 0;
        }

        JobOperator operator() {
            return context.getBean(JobOperator.class);
        }

        JobRepository repository() {
            return context.getBean(JobRepository.class);
        }

        JobExecution run(String job, String table) throws Exception {
            return operator().start(context.getBean(job, Job.class), parameters(table));
        }

        CompletableFuture<JobExecution> launch(String job, String table) {
            return inBackground(() -> run(job, table));
        }

        JobExecution last(String job, String table) {
            var instance = repository().getJobInstance(job, parameters(table));
            return instance == null ? null : repository().getLastJobExecution(instance);
        }
    }

    final Script script = new Script();
    final CommitLosses commitLosses = new CommitLosses();
    final TestDatabase database = TestDatabase.postgres();
    final JdbcTemplate jdbc = new JdbcTemplate(database.dataSource());
    private final List<Node> nodes = new ArrayList<>();
    private final List<String> ofEveryNode;
    private int tables;

    TestCluster(String... propertiesOfEveryNode) {
        ofEveryNode = List.of(propertiesOfEveryNode);
        database.execute(
                "create table source (id bigint primary key)",
                "insert into source select generate_series(1, " + Jobs.ROWS + ")",
                "analyze source");
    }

    static JobParameters parameters(String table) {
        return new JobParametersBuilder().addString("table", table).toJobParameters();
    }

    static <T> CompletableFuture<T> inBackground(Callable<T> work) {
        return new SimpleAsyncTaskExecutor().submitCompletable(work);
    }

    static void eventually(Callable<Boolean> condition) {
        await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(20))
                .until(condition);
    }

    Node start(String name, String... properties) {
        Node node = new Node(new SpringApplicationBuilder(Jobs.class, ShapedJobs.class, StockChunkJobs.class)
                .bannerMode(Banner.Mode.OFF)
                .initializers(context -> context.getBeanFactory().registerSingleton("script", script))
                .initializers(context -> context.getBeanFactory().addBeanPostProcessor(commitLosses))
                .properties(database.springProperties())
                .properties(ofEveryNode.toArray(String[]::new))
                .properties(
                        "cluster.node-name=" + name,
                        "spring.application.name=jobs",
                        "spring.batch.jdbc.initialize-schema=always",
                        "spring.batch.job.enabled=false",
                        "batch.slots=2",
                        "batch.cluster.adopt=true",
                        "logging.level.root=warn",
                        "logging.level.org.springframework.batch=off")
                .run(Arrays.stream(properties).map(each -> "--" + each).toArray(String[]::new)));
        nodes.removeIf(each -> !each.context().isActive());
        nodes.add(node);
        List<Node> alike = nodes.stream()
                .filter(each -> each.hasIgnite() == node.hasIgnite())
                .toList();
        eventually(() -> alike.stream()
                .allMatch(each -> each.context().getBean(Nodes.class).peers().size() == alike.size() - 1));
        return node;
    }

    /** With no key, so that a doubled row shows. */
    String newTable() {
        String table = "target" + tables++;
        database.execute("create table " + table + " (id bigint, label text)");
        return table;
    }

    int rowsIn(String table) {
        return jdbc.queryForObject("select count(*) from " + table, Integer.class);
    }

    void assertCopiedOnce(String table) {
        assertThat(jdbc.queryForList("select id from " + table + " where label = ? order by id", Long.class, table))
                .isEqualTo(LongStream.rangeClosed(1, Jobs.ROWS).boxed().toList());
        assertThat(rowsIn(table)).isEqualTo(Jobs.ROWS);
    }

    @Override
    public void close() {
        script.speedUp();
        nodes.forEach(node -> node.context().close());
        database.close();
    }
}
