package io.clusterboost.benchmarks.throughput;

import io.clusterboost.benchmarks.Jobs;
import io.clusterboost.harness.Options;
import io.clusterboost.harness.Race;
import io.clusterboost.harness.Servers;
import io.clusterboost.harness.Stopwatch;
import io.clusterboost.readers.Readers;
import io.clusterboost.steps.ParallelSteps;
import io.clusterboost.test.DatabaseServer;
import io.clusterboost.test.TestDatabase;
import io.clusterboost.writers.Writers;
import java.time.Duration;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.batch.core.job.Job;
import org.springframework.batch.core.job.builder.JobBuilder;
import org.springframework.batch.core.launch.JobOperator;
import org.springframework.batch.core.repository.JobRepository;
import org.springframework.batch.core.step.Step;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.Assert;
import org.springframework.util.function.ThrowingSupplier;

/** An incremental run of the same number of changes, on a table and on one of ten times its rows. */
public final class Changes {

    private final TestDatabase database;
    private final ConfigurableApplicationContext context;
    private final int changes;

    private Changes(TestDatabase database, ConfigurableApplicationContext context, int changes) {
        this.database = database;
        this.context = context;
        this.changes = changes;
    }

    public static void race(Options options) {
        int rows = options.number("rows", 500_000);
        int changes = options.number("changes", 10_000);
        try (DatabaseServer server = Servers.roomyPostgres().start();
                TestDatabase database = server.createDatabase();
                ConfigurableApplicationContext context = new SpringApplicationBuilder(OurApplication.class)
                        .properties(database.springProperties())
                        .run(
                                "--spring.batch.jdbc.initialize-schema=always",
                                "--logging.level.root=warn",
                                "--spring.main.banner-mode=off")) {
            Changes bench = new Changes(database, context, changes);
            new Race("The changes since the last run", changes)
                    .enter(rows + " rows", bench.syncOf(rows))
                    .enter(10 * rows + " rows", bench.syncOf(10 * rows))
                    .run(options);
        }
    }

    private Supplier<Duration> syncOf(int rows) {
        String source = "source_" + rows;
        String target = "target_" + rows;
        database.execute(
                "create table " + source + " (id int, cents bigint, changed timestamptz not null)",
                "insert into " + source + " select n, n, '2020-01-01' from generate_series(1, " + rows + ") n",
                "alter table " + source + " add primary key (id)",
                "analyze " + source,
                "create index on " + source + " (changed)",
                "create table " + target + " (like " + source + ", primary key (id))");
        Step step = context.getBean(ParallelSteps.class)
                .named("sync")
                .read(context.getBean(Readers.class).table(source).changedSinceLastRun("changed", Duration.ZERO))
                .write(context.getBean(Writers.class).table(target).upsert())
                .build();
        Job job = new JobBuilder(source, context.getBean(JobRepository.class))
                .start(step)
                .build();
        Runnable sync = () -> ThrowingSupplier.of(() -> {
                    Jobs.launch(context.getBean(JobOperator.class), job).run();
                    return true;
                })
                .get();
        sync.run();
        return () -> {
            database.execute(
                    "update %s set cents = cents + 1, changed = now() where id = any (array(select generate_series(1, %d, %d)))"
                            .formatted(source, rows, Math.max(1, rows / changes)),
                    "analyze " + source);
            Duration time = Stopwatch.time(sync);
            Assert.state(checksum(source).equals(checksum(target)), "The target differs from the source");
            return time;
        };
    }

    private Map<String, Object> checksum(String table) {
        return new JdbcTemplate(database.dataSource())
                .queryForMap(
                        "select count(*), sum(hashint8(id * cents) # hashfloat8(date_part('epoch', changed))) from "
                                + table);
    }
}
